// @ts-check
// The masthead's switch between light and dark. statutebook/scripts.html applies the choice before the first paint.
export function enableSchemeSwitch() {
  const [root, button] = [document.documentElement, document.querySelector(".masthead .scheme")];
  if (!(button instanceof HTMLElement && button.hidden)) return;
  button.hidden = false;
  button.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.scheme = (root.dataset.scheme || system) === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("statutebook-scheme", root.dataset.scheme);
    } catch {
      // Storage can be switched off, and the choice then lasts for this page.
    }
  });
}
