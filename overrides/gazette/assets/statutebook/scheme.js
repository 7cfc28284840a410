// Light or dark: the reader's choice, else the system's. A classic script, so that it runs before the first paint.
(() => {
  const root = document.documentElement;
  const KEY = "statutebook-scheme";
  const stored = (action) => {
    try {
      return action(localStorage);
    } catch {
      return null; // Storage can be switched off.
    }
  };
  root.dataset.scheme = stored((storage) => storage.getItem(KEY)) ?? "";

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".masthead .scheme");
    button.hidden = false;
    button.addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.scheme = (root.dataset.scheme || system) === "dark" ? "light" : "dark";
      stored((storage) => storage.setItem(KEY, root.dataset.scheme));
    });
  });
})();
