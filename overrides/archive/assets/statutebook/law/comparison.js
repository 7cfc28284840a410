// Comparing any two entries of a rule's history, on its page. The address is ?from=1&to=5, with &view=side.
import { follow, parameters, remember } from "../address.js";
import { element } from "../dom.js";
import { loader } from "../loading.js";
import { restorePanels } from "../panels.js";
import { redline } from "../redline/redline.js";
import { say } from "../words.js";
import { Library } from "./library.js";
import { setWording } from "./setting.js";

export function start(root) {
  const [form, output] = [root.querySelector("form"), root.querySelector("#comparison")];
  const { from, to, view } = form.elements;
  const library = new Library(new URL(root.dataset.compare, location));
  const load = loader(root.querySelector(".loading"), library.forget);

  function show() {
    const asked = parameters();
    form.reset();
    for (const field of [from, to, view]) {
      if ([...field.options].some(({ value }) => value === asked.get(field.name))) field.value = asked.get(field.name);
    }
    output.replaceChildren();
    if (!asked.has("from") && !asked.has("to")) return load();
    const [options, isSideBySide] = [[from, to].map((field) => field.selectedOptions[0]), view.value === "side"];
    return load(
      () => Promise.all(options.map(fetchSide)),
      (sides) => showSides(sides, isSideBySide),
    );
  }

  async function fetchSide(option) {
    const law = await library.law();
    const entry = law.ruleAt(location)?.entries[option.value - 1];
    // The site was published anew under this tab, and the rule has another number or another history.
    if (!entry && performance.getEntriesByType("navigation")[0].type !== "reload") location.reload();
    const wording = await library.wording(entry);
    return { entry, label: option.text, sense: wording?.sense, text: setWording(law, wording, law.afterTurn(entry.turn)) };
  }

  function showSides([old, now], isSideBySide) {
    const isSame = old.sense === now.sense;
    const verdict = say(root, isSame ? "same" : "different", { from: old.label, to: now.label });
    const compared = redline(root, isSame ? now.text : old.text, now.text, isSideBySide && [old.label, now.label]);
    const [first, last] = [old.entry.index, now.entry.index].sort((a, b) => a - b);
    const undone = old.entry.rule.entries.slice(first - 1, last).filter((entry) => entry.isOverturned);
    const entries = undone.map((entry) => entry.index).join(", ");
    const caution = entries && element("p", { className: "notice overturned" }, say(root, "overturned", { entries }));
    output.replaceChildren(element("p", { className: "meta" }, verdict), caution, compared);
    restorePanels(output);
  }

  function compare(event) {
    event.preventDefault();
    remember({ from: from.value, to: to.value, view: view.value }, { push: true });
    show();
  }

  form.addEventListener("change", compare);
  form.addEventListener("submit", compare);
  // A link to a comparison leads straight down to it.
  root.toggleAttribute("data-arrival", parameters().has("from"));
  return follow(root, show);
}
