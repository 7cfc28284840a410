// Showing in place the wording that a citation means.
import { element } from "../dom.js";
import { afresh } from "../loading.js";
import { Library } from "./library.js";
import { headOf, notes, ownWords, remark, setWording, shortName, statusBadges } from "./setting.js";

const MARGIN = 8;
const libraries = new Map();

/** A card for a link to a rule, whose anchor is an entry of its history or a clause of its present text. */
export async function preview(citation) {
  const address = new URL(citation.dataset.cites ?? citation.href);
  const clause = citation.dataset.citesClause || address.hash.slice(1);
  const index = address.href.replace(/\/rules\/[^/]+\/?([?#].*)?$/, "/wordings/index.bin");
  if (!libraries.has(index)) libraries.set(index, new Library(index));
  const library = libraries.get(index);
  const { law, entry, wording } = await afresh(() => fetchCited(library, address), library.forget);

  const moment = law.afterTurn(entry.turn);
  // A label depends on when it was used, and the citation has the right one.
  const { mark, title } = headOf({ entry });
  const isLabelled = law.isCitedByPosition || entry.rule.labels.length > 0;
  const name = element("a", { href: address }, isLabelled ? citation.textContent : mark, " ", ownWords(law, title));
  const since = entry.code !== "starting" && moment.name;
  const text = wording ? setWording(law, wording, moment) : remark(law.unknownWording);
  if (!text.hasChildNodes()) text.append(listOfChildren(law, entry.rule, moment));
  const cited = [...text.querySelectorAll("[data-clause]")].find((each) => each.dataset.clause === clause);
  cited?.closest("li, p").classList.add("cited");
  return element("div", { className: "preview" }, notes("meta", [name, ...statusBadges([entry]), since]), text);
}

/** For a rule that is only a heading. */
function listOfChildren(law, rule, moment) {
  const children = [...law.provisions(moment).values()].filter(({ parent, entry }) => parent === rule && entry.inForce);
  const items = children.map((child) => element("li", {}, ownWords(law, headOf(child).title ?? shortName(child))));
  return element("ul", {}, items);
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
