// The sliders of the law page, kept in step with its address.
import { download, element, parameters, remember } from "./dom.js";
import { Law } from "./law-views.js";

// Safari refuses more than a hundred changes of address in a few seconds, which a dragged slider would make.
const ADDRESS_PAUSE = 150;

export async function start(form) {
  const status = document.getElementById("law-status");
  const source = new URL(form.dataset.law, location);
  let law;
  try {
    law = new Law(await (await download(source)).json(), source);
  } catch {
    status.textContent = "The law could not be loaded. Check the connection and reload the page.";
    return;
  }
  const { mode, view, from, to } = form.elements;
  let [rememberedAt, timer] = [0, null];

  function show(moved) {
    const isBetween = mode.value === "between";
    if (from.valueAsNumber > to.valueAsNumber) {
      if (moved === from) to.value = from.value;
      else from.value = to.value;
    }
    const [first, last] = [from, to].map((slider) => law.turns[slider.value]);
    for (const [slider, turn] of [[from, first], [to, last]]) {
      slider.ariaValueText = [law.name(turn), law.dates[turn]].filter(Boolean).join(", ");
      slider.parentElement.querySelector("output").value = slider.ariaValueText;
    }
    to.parentElement.querySelector("label span").textContent = isBetween ? "To" : last ? "After" : "At";
    form.querySelectorAll("[data-between]").forEach((control) => (control.hidden = !isBetween));
    const { summary, nodes } = isBetween ? law.between(first, last, view.value === "side") : law.after(last);
    const turnLink = law.turnUrls[last] && element("a", { href: new URL(law.turnUrls[last], source) }, `Read ${law.name(last)}`);
    status.replaceChildren(summary, " ", turnLink || "");
    document.getElementById("law").replaceChildren(...nodes);

    clearTimeout(timer);
    const note = () => {
      rememberedAt = Date.now();
      remember(isBetween ? { from: first, to: last, view: view.value } : { at: last });
    };
    if (Date.now() - rememberedAt > ADDRESS_PAUSE) note();
    else timer = setTimeout(note, ADDRESS_PAUSE);
  }

  function step(slider, by) {
    slider.stepUp(by);
    show(slider);
  }

  const asked = parameters();
  const position = (name, otherwise) => {
    const turn = Number.parseInt(asked.get(name));
    return Number.isNaN(turn) ? otherwise : Math.max(0, law.turns.findLastIndex((each) => each <= turn));
  };
  from.max = to.max = law.turns.length - 1;
  mode.value = asked.has("from") || asked.has("to") ? "between" : "at";
  view.value = asked.get("view") === "side" ? "side" : "";
  const ends = [position("from", 0), position(mode.value === "at" ? "at" : "to", law.turns.length - 1)];
  [from.value, to.value] = ends.sort((a, b) => a - b);

  form.addEventListener("input", (event) => show(event.target));
  form.addEventListener("click", ({ target }) => {
    if (target.dataset.step) step(target.parentElement.querySelector("input"), Number(target.dataset.step));
  });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.metaKey || event.ctrlKey || event.shiftKey || event.target.matches("input, select");
    if (by && !isTaken && form.isConnected) step(to, by);
  });
  show();
  document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
}
