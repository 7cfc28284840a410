// Showing in place the wording that a citation means.
import { element } from "../dom.js";
import { afresh } from "../loading.js";
import { addressOf } from "./law.js";
import { Library, typeset } from "./library.js";
import { headOf, ownWords, statusBadge } from "./naming.js";

const MARGIN = 8;
const libraries = new Map();

/** A card for the rule at `address`, whose anchor is an entry of its history or a clause of its present text. */
export async function preview(address, clause) {
  const index = address.href.replace(/\/rules\/[^/]+\/?([?#].*)?$/, "/wordings/index.bin");
  if (!libraries.has(index)) libraries.set(index, new Library(index));
  const library = libraries.get(index);
  const { law, entry, wording } = await afresh(() => fetchCited(library, address), library.forget);

  const { mark, title } = headOf(law.provisions(entry).get(entry.rule));
  const name = element("a", { href: address }, mark, mark && title && " ", ownWords(law, title));
  const since = entry.code !== "starting" && law.afterTurn(entry.turn).name;
  const text = typeset(wording, linkAsOf(law, entry));
  const cited = [...text.querySelectorAll("[data-clause]")].find((each) => each.dataset.clause === (clause || address.hash.slice(1)));
  cited?.closest("li, p").classList.add("cited");
  return element("div", { className: "preview" }, element("p", { className: "meta" }, name, " ", statusBadge(entry), " ", since), text);
}

async function fetchCited(library, address) {
  const law = await library.law();
  const { entries } = law.ruleAt(address);
  const history = entries.slice(0, /^#v(\d+)$/.exec(address.hash)?.[1]);
  const entry = history.findLast(({ code }) => code !== "unchanged");
  // A rule that is out of force is shown as it last read.
  const worded = history.findLast(({ inForce }) => inForce);
  return { law, entry, wording: await library.wording(worded) };
}

/** For `typeset`: each citation leads to its rule as that stood when `entry` was made. */
export const linkAsOf = (law, entry) => (citation, place) => {
  const rule = law.rules[place];
  if (rule) citation.href = addressOf(law.entry(rule, entry) ?? rule.entries[0]);
  else citation.replaceWith(...citation.childNodes);
};

/** Sets a card, which is on the page, below its citation, or above it where there is more room. */
export function placeBeside(card, citation) {
  const lines = [...citation.getClientRects()];
  const [above, below] = [lines[0].top - MARGIN, innerHeight - lines.at(-1).bottom - MARGIN];
  const isBelow = card.offsetHeight <= below || below >= above;
  card.style.maxHeight = `${Math.min(card.offsetHeight, isBelow ? below : above)}px`;
  const line = lines.at(isBelow ? -1 : 0);
  const left = Math.max(MARGIN, Math.min(line.left, document.documentElement.clientWidth - card.offsetWidth - MARGIN));
  const top = isBelow ? line.bottom : line.top - card.offsetHeight;
  Object.assign(card.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
  const clause = card.querySelector(".cited");
  if (clause) card.scrollTop = clause.offsetTop - card.firstChild.offsetHeight - MARGIN;
}
