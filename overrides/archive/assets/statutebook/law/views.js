// What the timeline shows: the law at one moment, or what changed between two.
import { element } from "../dom.js";
import { redline } from "../redline/redline.js";
import { say } from "../words.js";
import { addressOf } from "./law.js";
import { typeset } from "./library.js";
import { headOf, ownWords, shortName, statusBadge } from "./naming.js";

const MOST_NAMED = 12;
const DEEPEST_INDENT = 4;
const TRAITS = ["power", "section", "law"];
const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** Each view is a `summary` and some `nodes`. `root` has their words. */
export class Views {
  constructor(library, law, root) {
    Object.assign(this, { library, law, root });
    this.say = (name, values) => say(root, name, values);
  }

  name(moment) {
    if (moment.on) return LONG_DATE.format(new Date(moment.on));
    return moment.number ? moment.name : this.say("start");
  }

  /** The name of the word that goes before a moment. */
  preposition(moment) {
    return moment.on ? "on" : moment.number ? "after" : "at";
  }

  async at(moment) {
    const provisions = this.law.provisions(moment);
    const inForce = [...provisions.values()].filter(({ entry }) => entry.inForce);
    const wordings = await Promise.all(inForce.map(({ entry }) => this.library.wording(entry, moment.number)));
    const link = this.#linker(provisions, (entry) => entry.inForce);
    const isSectioned = this.law.isOrdered && inForce.some(({ entry }) => entry.section);
    let section;
    const nodes = inForce.flatMap((provision, place) => {
      const { entry, depth } = provision;
      const text = wordings[place] ? typeset(wordings[place], link) : this.#unknown();
      const node = this.#provision(provision, isSectioned ? depth + 3 : depth + 2, text, this.#aside(entry, moment));
      if (depth) node.classList.add(`depth-${Math.min(depth, DEEPEST_INDENT)}`);
      if (inForce[place + 1]?.depth > depth) node.classList.add("parent");
      if (!isSectioned || depth || entry.section === section) return node;
      section = entry.section;
      return [section ? element("h2", {}, ownWords(this.law, section)) : element("hr"), node];
    });
    const values = { count: inForce.length, when: this.name(moment) };
    return { summary: this.say(`law-${this.preposition(moment)}`, values), nodes };
  }

  async between(from, to, isSideBySide) {
    const [before, after] = [from, to].map((moment) => this.law.provisions(moment));
    const touched = [...after.values()].filter(({ entry }) => entry !== before.get(entry.rule)?.entry);
    const candidates = await Promise.all(touched.map((now) => this.#change(before.get(now.entry.rule), now, from, to)));
    const changes = candidates.filter(({ kinds }) => kinds.length);
    const labels = isSideBySide && [from, to].map((each) => `${this.say(this.preposition(each))} ${this.name(each)}`);
    const links = [before, after].map((provisions) => this.#linker(provisions, () => false));
    const nodes = changes.map((change) => {
      const meta = element("p", { className: "meta" }, this.#account(change, after).map((each) => [each, " "]));
      const node = this.#provision(change.shown, 2, meta, this.#rewording(change, links, labels));
      node.dataset.change = change.kinds.join(" ");
      // Its number may have passed to another rule.
      if (changes.some((other) => other !== change && other.now.entry.inForce && other.now.entry.number === change.now.entry.number)) node.removeAttribute("id");
      return node;
    });
    const values = { from: this.name(from), to: this.name(to), changes: this.#listed(changes) || this.say("no-changes") };
    return { summary: this.say("changes", values), nodes };
  }

  async #change(old, now, from, to) {
    const wordings = await Promise.all([this.library.wording(old?.entry, from.number), this.library.wording(now.entry, to.number)]);
    const steps = now.entry.rule.entries.slice(old?.entry.index, now.entry.index).filter(({ code }) => code !== "unchanged");
    const shown = now.entry.inForce ? now : { ...now, label: old?.label };
    return { old, now, shown, wordings, steps, kinds: differences(old, now, wordings, steps) };
  }

  #listed(changes) {
    const byStatus = Map.groupBy(changes, (change) => chiefStep(change).status);
    const named = (group) =>
      group.length > MOST_NAMED ? this.say("many", { count: group.length }) : group.map(({ shown }) => shortName(shown)).join(", ");
    return [...byStatus].map(([status, group]) => `${named(group)} ${status}`).join("; ");
  }

  /** Each kind of step that the rule took, and what they came to other than in its wording. */
  #account({ old, now, kinds, steps }, provisions) {
    const badges = [...Map.groupBy(steps, ({ status }) => status).values()].map(([first]) => statusBadge(first));
    const traits = kinds.includes("reclassified") ? TRAITS.filter((trait) => old.entry[trait] !== now.entry[trait]) : [];
    const former = (kinds.includes("renumbered") || kinds.includes("retitled")) && Object.values(headOf(old)).filter(Boolean).join(" ");
    return [
      ...badges,
      former && this.say("formerly", { name: former }),
      kinds.includes("transmuted") && this.say(now.entry.mutable ? "now-mutable" : "now-immutable"),
      kinds.includes("moved") && now.parent && now.parent !== old.parent && this.say("now-under", { name: shortName(provisions.get(now.parent)) }),
      ...traits.map((trait) => `${this.say(trait)}: ${old.entry[trait] ?? "–"} → ${now.entry[trait] ?? "–"}.`),
    ].filter(Boolean);
  }

  #rewording({ old, now, kinds, wordings }, links, labels) {
    if (old?.entry.inForce && now.entry.inForce && !kinds.includes("amended")) return null;
    const texts = wordings.map((wording, side) => typeset(wording, links[side]));
    if (now.entry.inForce && !wordings[1]) return this.#unknown();
    if (old?.entry.inForce && !wordings[0]) return [this.#unknown(now.entry.inForce ? "earlier-unknown" : "unknown"), texts[1]];
    return redline(this.root, ...texts, labels);
  }

  #provision(provision, level, ...content) {
    const { entry } = provision;
    const { mark, title } = headOf(provision);
    const link = element("a", { href: addressOf(entry) }, mark || ownWords(this.law, title));
    const name = mark ? [element("span", { className: "mark" }, link), title && [" ", ownWords(this.law, title)]] : link;
    const heading = element(`h${Math.min(level, 6)}`, {}, name);
    const node = element("div", { className: "provision", id: `r-${entry.number}` }, heading, content);
    Object.assign(node.dataset, { number: entry.number, rule: entry.rule.page });
    return node;
  }

  #aside(entry, moment) {
    const isFresh = moment.number && entry.turn === moment.number;
    const notes = [isFresh && statusBadge(entry), entry.mutable === false && this.say("entrenched")].filter(Boolean);
    return notes.length > 0 && element("p", { className: "aside" }, notes.map((note) => [note, " "]));
  }

  #unknown(words = "unknown") {
    return element("p", { className: "remark" }, this.say(words));
  }

  /** A citation leads down the page if its rule is there, and otherwise to that rule's own page. */
  #linker(provisions, isOnPage) {
    return (citation, place, clause) => {
      const entry = provisions.get(this.law.rules[place])?.entry;
      if (!entry) {
        // Where only the rules that survived are on record, one that is not found may well have existed.
        return citation.replaceWith(element("span", { className: this.law.survivorsBefore ? "" : "cite missing" }, [...citation.childNodes]));
      }
      citation.href = isOnPage(entry) ? `#r-${encodeURIComponent(entry.number)}` : addressOf(entry);
      Object.assign(citation.dataset, { cites: addressOf(entry), citesClause: clause });
      if (!entry.inForce) citation.className = "cite repealed";
    };
  }
}

/** How a rule differs between two moments, whatever happened on the way. */
function differences(old, now, [oldWording, newWording], steps) {
  const [was, is] = [old?.entry, now.entry];
  if (!was?.inForce) return is.inForce ? ["enacted"] : [];
  if (!is.inForce) return [is.code === "expired" ? "expired" : "repealed"];
  const took = (...codes) => steps.some(({ code }) => codes.includes(code));
  const kinds = {
    amended: oldWording && newWording ? oldWording.sense !== newWording.sense : took("amended", "reenacted", "restored"),
    transmuted: was.mutable !== is.mutable,
    renumbered: was.number !== is.number,
    retitled: was.title !== is.title && took("retitled", "reenacted", "restored", "amended"),
    reclassified: TRAITS.some((trait) => was[trait] !== is[trait]),
    moved: took("moved") && (old.parent !== now.parent || old.rank !== now.rank),
  };
  return Object.keys(kinds).filter((kind) => kinds[kind]);
}

/** The step that best accounts for a difference. */
function chiefStep({ old, now, steps, kinds }) {
  const isInForce = Boolean(now.entry.inForce);
  if (Boolean(old?.entry.inForce) !== isInForce) {
    return steps[steps.findLastIndex(({ inForce }) => Boolean(inForce) !== isInForce) + 1];
  }
  return steps.findLast(({ code, isOverturned }) => code === kinds[0] && !isOverturned) ?? steps.at(-1) ?? now.entry;
}
