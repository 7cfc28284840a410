// Panels, and the folds of a redline. Those that the reader has opened or closed are named in the address.
import { follow, parameters, remember } from "./address.js";
import { element } from "./dom.js";
import { WANTED } from "./place.js";
import { say } from "./words.js";

const PANELS = "details, .fold";

/** Whether each panel is open when the address does not name it. */
const isUsuallyOpen = new WeakMap();

const isOpen = (panel) => (panel.matches("details") ? panel.open : !panel.hidden);

function setOpen(panel, open) {
  if (panel.matches("details")) {
    panel.open = open;
  } else if (open !== isOpen(panel)) {
    panel.hidden = !open;
    if (open) panel.previousElementSibling.remove();
    else panel.before(unfoldButton(panel));
  }
}

function unfoldButton(fold) {
  const count = fold.textContent.trim().split(/\s+/).length;
  return element("button", { type: "button", className: "unfold" }, say(fold, "fold", { count }));
}

/** Each panel under `root` with its name: its id, or else the nearest id around it and its place there, as in "v3.2". */
function named(root) {
  const counts = new Map();
  return [...root.querySelectorAll(PANELS)].map((panel) => {
    const home = panel.closest("[id]");
    const scope = root.contains(home) ? home.id : "";
    counts.set(scope, (counts.get(scope) ?? 0) + 1);
    return [panel.id || `${scope}.${counts.get(scope)}`, panel];
  });
}

/** Sets the panels under `root` as the address says. */
export function restorePanels(root) {
  const [opened, closed] = ["open", "closed"].map((name) => parameters().get(name)?.split(" ") ?? []);
  for (const [name, panel] of named(root)) {
    if (!isUsuallyOpen.has(panel)) isUsuallyOpen.set(panel, panel.matches("details[open]"));
    setOpen(panel, opened.includes(name) || (isUsuallyOpen.get(panel) && !closed.includes(name)));
  }
}

/** Opens whatever hides a link's target or, unless that is a whole section, any of its wording. */
function unfold(target) {
  for (let panel = target.closest(PANELS); panel; panel = panel.parentElement.closest(PANELS)) setOpen(panel, true);
  if (target.matches("section, article")) return;
  for (const panel of target.querySelectorAll(".fold, details.unchanged")) setOpen(panel, true);
}

export function enablePanels(page) {
  follow(page, () => restorePanels(page));
  page.addEventListener(WANTED, ({ target }) => unfold(target));
  page.addEventListener("click", (event) => {
    const control = event.target.closest("summary, .unfold, a");
    if (!control || control.matches("a")) return;
    const panel = control.matches("summary") ? control.parentElement : control.nextElementSibling;
    event.preventDefault();
    setOpen(panel, !isOpen(panel));
    if (panel.matches(".fold")) Object.assign(panel, { tabIndex: -1 }).focus({ preventScroll: true });
    const unusual = named(page).filter(([, each]) => isOpen(each) !== (isUsuallyOpen.get(each) ?? false));
    const names = (open) =>
      unusual
        .filter(([, each]) => isOpen(each) === open)
        .map(([name]) => name)
        .join(" ");
    remember({ open: names(true), closed: names(false) });
  });
}
