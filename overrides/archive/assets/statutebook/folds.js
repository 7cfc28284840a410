// Folding the long unchanged stretches of a redline behind a button.
import { element } from "./dom.js";

export function fold(root) {
  for (const stretch of root.querySelectorAll(".fold")) {
    const words = stretch.textContent.trim().split(/\s+/).length;
    const button = element("button", { type: "button", className: "unfold" }, `… ${words} words …`);
    button.ariaLabel = `Show ${words} words that did not change`;
    button.addEventListener("click", () => {
      unfold(stretch);
      stretch.tabIndex = -1;
      stretch.focus();
    });
    stretch.hidden = true;
    stretch.before(button);
  }
}

function unfold(stretch) {
  if (stretch.hidden) stretch.previousElementSibling.remove();
  stretch.hidden = false;
}

/** Opens the element itself, if it is a panel, and every panel and fold that holds it. */
export function unfoldAround(node) {
  for (let around = node; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
    if (around.classList.contains("fold")) unfold(around);
  }
}
