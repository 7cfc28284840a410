// Enhances whichever of the archive's pages is open. Every page but search and the law over time reads without it.
import { enableFilters } from "./filters.js";
import { fold, unfoldAround } from "./folds.js";
import { enableSorting } from "./sorting.js";

const ON_DEMAND = {
  "[data-law]": () => import("./timeline.js"),
  "[data-compare]": () => import("./compare-entries.js"),
  "[data-search]": () => import("./search/page.js"),
};

function enhance() {
  const page = document.querySelector(".sb-page")?.parentElement;
  if (!page || page.dataset.enhanced) return;
  page.dataset.enhanced = "yes";
  document.documentElement.classList.add("sb-js");

  const renumbered = page.querySelector("[data-redirect] a");
  if (renumbered) location.replace(renumbered.href + location.search + location.hash);
  page.querySelectorAll("[data-filters]").forEach((form) => enableFilters(form, page));
  page.querySelectorAll("table:has(thead)").forEach(enableSorting);
  fold(page);
  revealTarget(performance.getEntriesByType("navigation")[0]?.type === "navigate");
  for (const [selector, load] of Object.entries(ON_DEMAND)) {
    const element = page.querySelector(selector);
    if (element) load().then((module) => module.start(element));
  }
}

// Folding moves what a link points at, and may hide it.
function revealTarget(scrolls) {
  const target = location.hash && document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  unfoldAround(target);
  if (scrolls) target.scrollIntoView();
}

enhance();
addEventListener("hashchange", () => revealTarget(true));
// Material's instant navigation swaps pages without loading this module again.
window.document$?.subscribe(enhance);
