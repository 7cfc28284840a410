// Enhances whichever of the archive's pages is open. Every page but search and the timeline reads without it.
import "./citations.js";
import { enableCiting } from "./citing/buttons.js";
import { enableLists } from "./lists/lists.js";
import { enablePanels } from "./panels.js";
import { keepingPlace } from "./place.js";
import { enableSchemeSwitch } from "./scheme.js";
import { markPassage } from "./search/passage.js";

const ON_DEMAND = {
  "[data-law]": () => import("./law/timeline.js"),
  "[data-compare]": () => import("./law/comparison.js"),
  "[data-transcript]": () => import("./transcript/page.js"),
  "[data-search]": () => import("./search/page.js"),
};

function enhance() {
  enableSchemeSwitch();
  const page = document.querySelector(".sb-page")?.parentElement;
  if (!page || page.dataset.enhanced) return;
  page.dataset.enhanced = "yes";
  document.documentElement.classList.add("sb-js");

  const renumbered = page.querySelector("[data-redirect] a");
  if (renumbered) location.replace(renumbered.href + location.search + location.hash);
  enablePanels(page);
  markPassage(page);
  enableCiting(page);
  keepingPlace(() => {
    const started = Object.entries(ON_DEMAND).map(([selector, load]) =>
      startOnDemand(page.querySelector(selector), load),
    );
    return Promise.all([enableLists(page), ...started]);
  });
}

async function startOnDemand(root, load) {
  if (root) await (await load()).start(root);
}

enhance();
// Material's instant navigation swaps pages without running this again.
window.document$?.subscribe(enhance);
