// Folding the long unchanged stretches of a redline behind a button.
import { element } from "./dom.js";

export function fold(root) {
  for (const stretch of root.querySelectorAll(".fold")) {
    const words = stretch.textContent.trim().split(/\s+/).length;
    const button = element("button", { type: "button", className: "unfold" }, `… ${words} words …`);
    button.ariaLabel = `Show ${words} words that did not change`;
    button.addEventListener("click", () => {
      Object.assign(stretch, { hidden: false, tabIndex: -1 });
      button.remove();
      stretch.focus();
    });
    stretch.hidden = true;
    stretch.before(button);
  }
}
