// Comparing any two entries of one rule's history.
import { download, element, parameters, remember } from "./dom.js";
import { readAlike, redline } from "./redline.js";

export function start(form) {
  const output = document.getElementById("comparison");
  const { from, to, view } = form.elements;
  let law;

  async function show() {
    try {
      law ??= await (await download(form.dataset.source)).json();
    } catch {
      output.replaceChildren("The rule’s wordings could not be loaded. Check the connection and try again.");
      return;
    }
    const rule = law.rules[form.dataset.compare];
    const [before, after] = [from, to].map((field) => {
      const entry = rule.entries[field.value - 1];
      return entry.inForce ? rule.wordings[entry.wording] : null;
    });
    const labels = [from, to].map((field) => `Entry ${field.value}`);
    const verdict = readAlike(before, after) ? "These two entries read the same." : `From entry ${from.value} to entry ${to.value}:`;
    output.replaceChildren(element("p", { className: "meta" }, verdict), redline(before, after, view.value === "side", labels));
    remember({ from: from.value, to: to.value, view: view.value });
  }

  form.addEventListener("change", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show();
  });
  const asked = parameters();
  for (const field of [from, to, view]) {
    if ([...field.options].some((option) => option.value === asked.get(field.name))) field.value = asked.get(field.name);
  }
  if (asked.has("from")) show().then(() => form.scrollIntoView());
}
