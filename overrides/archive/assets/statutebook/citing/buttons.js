// @ts-check
// A button that cites, on each wording, proposal, case and speech.
import { element } from "../dom.js";
import { say } from "../words.js";

/** @param {HTMLElement} page */
export function enableCiting(page) {
  const menu = page.querySelector(".game-nav");
  if (!menu?.hasAttribute("data-say-cite")) return;
  const button = () => element("button", { type: "button", className: "cite-this" }, say(menu, "cite"));
  for (const holder of page.querySelectorAll("[data-cite]")) holder.append(button());
  for (const speech of page.querySelectorAll(".said[id] > p:first-child")) speech.append(button());
  for (const anchor of page.querySelectorAll(".event[id] > p:first-child > a:last-child")) anchor.before(button());
  page.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches(".cite-this"))) return;
    const { showCitation } = await import("./panel.js");
    showCitation(target, menu);
  });
}
