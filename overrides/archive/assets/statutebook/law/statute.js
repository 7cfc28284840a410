// The law as it stood at one moment.
import { element } from "../dom.js";
import { say } from "../words.js";
import { momentName, notes, ownWords, preposition, remark, setProvision, setWording, statusBadges } from "./setting.js";

const DEEPEST_INDENT = 4;

/** A `summary` and some `nodes`. `page` has the words. */
export async function statuteAt(page, library, moment) {
  const law = await library.law();
  const provisions = [...law.provisions(moment).values()].filter(({ entry }) => entry.inForce);
  const wordings = await Promise.all(provisions.map(({ entry }) => library.wording(entry, moment.number)));
  const hasSections = law.isOrdered && provisions.some(({ entry }) => entry.section);
  const nodes = [];
  let section;
  provisions.forEach((provision, place) => {
    const { entry, depth } = provision;
    if (hasSections && !depth && entry.section !== section) {
      section = entry.section;
      nodes.push(section ? element("h2", {}, ownWords(law, section)) : element("hr"));
    }
    const wording = wordings[place];
    const text = wording
      ? wording.html && setWording(law, wording, moment, { isAmongAll: true })
      : remark(law.unknownWording);
    const node = setProvision(law, provision, depth + (hasSections ? 3 : 2), text, aside(page, entry, moment));
    if (depth) node.classList.add(`depth-${Math.min(depth, DEEPEST_INDENT)}`);
    if (provisions[place + 1]?.depth > depth) node.classList.add("parent");
    nodes.push(node);
  });
  const blanks = { count: provisions.length, when: momentName(page, moment) };
  return { summary: say(page, `law-${preposition(moment)}`, blanks), nodes };
}

/** All that befell a rule in the moment's own turn, and whether it is entrenched. */
function aside(page, entry, moment) {
  const fresh = entry.rule.entries.slice(0, entry.index).filter(({ turn }) => turn > 0 && turn === moment.number);
  return notes("aside", [...statusBadges(fresh), entry.mutable === false && say(page, "entrenched")]);
}
