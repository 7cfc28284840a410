// How rules, their changes and moments are named and set, with the markup of the statute's page.
import { element } from "../dom.js";
import { say } from "../words.js";
import { addressOf } from "./law.js";

const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** What players cited a provision as, and its title. A rule that goes by its name alone has only a title. */
export function headOf({ entry, label }) {
  const number = label && label !== entry.number ? label : entry.mark;
  return { mark: number && `§${number}`, title: entry.title ?? (number ? null : entry.number) };
}

export function shortName(provision) {
  const { mark, title } = headOf(provision);
  return mark || title;
}

export const fullName = (provision) => Object.values(headOf(provision)).filter(Boolean).join(" ");

/** `page` has the words. */
export function momentName(page, moment) {
  if (moment.on) return LONG_DATE.format(new Date(moment.on));
  return moment.number ? moment.name : say(page, "start");
}

/** The name of the word that goes before a moment. */
export function preposition(moment) {
  if (moment.on) return "on";
  return moment.number ? "after" : "at";
}

/** Players' words within a line of ours keep their own language and direction. */
export const ownWords = (law, text) => text && element("bdi", { lang: law.language }, text);

/** One for each status that some entries have. */
export function statusBadges(entries) {
  return [...Map.groupBy(entries, ({ status }) => status)].map(([status, [entry]]) =>
    element("span", { className: `badge ${entry.isOverturned ? "overturned" : entry.code}` }, status),
  );
}

export const remark = (words) => element("p", { className: "remark" }, words);

/** A line of small notes, or nothing if there are none. */
export function notes(className, all) {
  const spaced = all.filter(Boolean).map((note) => [note, " "]);
  return spaced.length > 0 && element("p", { className }, spaced);
}

/** A rule under a heading of some `level`. */
export function setProvision(law, provision, level, ...content) {
  const { entry } = provision;
  const { mark, title } = headOf(provision);
  const link = element("a", { href: addressOf(entry) }, mark || ownWords(law, title));
  const name = mark ? [element("span", { className: "mark" }, link), " ", ownWords(law, title)] : link;
  const heading = element(`h${Math.min(level, 6)}`, {}, name);
  const node = element("div", { className: "provision", id: `r-${entry.number}` }, heading, content);
  Object.assign(node.dataset, { number: entry.number, rule: entry.rule.page });
  return node;
}

/**
 * A wording as an element, in which each citation leads to its rule as that stood at `moment`.
 * With `isAmongAll`, the rules in force are on the same page.
 */
export function setWording(law, wording, moment, { isAmongAll = false } = {}) {
  const text = element("div", { className: "law", innerHTML: wording?.html ?? "" });
  // Each clause is stored as a list of its own.
  for (const list of text.querySelectorAll(":scope > ul + ul")) {
    list.previousElementSibling.append(...list.children);
    list.remove();
  }
  // A page may show the same clause twice.
  for (const label of text.querySelectorAll("[id]")) {
    label.dataset.clause = label.id;
    label.removeAttribute("id");
  }
  for (const citation of text.querySelectorAll('a[href^="#"]')) link(law, citation, moment, isAmongAll);
  return text;
}

function link(law, citation, moment, isAmongAll) {
  const [place, clause] = citation.hash.slice(1).split("/");
  const entry = law.entry(law.rules[place], moment);
  if (!entry) {
    // Where only the rules that survived are on record, one that is not found may well have existed.
    const className = law.survivorsBefore ? "" : "cite missing";
    citation.replaceWith(element("span", { className }, [...citation.childNodes]));
    return;
  }
  citation.href = isAmongAll && entry.inForce ? `#r-${encodeURIComponent(entry.number)}` : addressOf(entry);
  Object.assign(citation.dataset, { cites: addressOf(entry), citesClause: clause });
  if (!entry.inForce) citation.className = "cite repealed";
}
