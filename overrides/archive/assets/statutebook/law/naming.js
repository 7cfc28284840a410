// How a rule and its changes are labelled, as in the statute.
import { element } from "../dom.js";

/** What players cited a provision as, and its title. A rule that goes by its name alone has only a title. */
export function headOf({ entry, label }) {
  const number = label && label !== entry.number ? label : entry.mark;
  return { mark: number && `§${number}`, title: entry.title ?? (number ? null : entry.number) };
}

export function shortName(provision) {
  const { mark, title } = headOf(provision);
  return mark || title;
}

/** Players' words within a line of ours keep their own language and direction. */
export const ownWords = (law, text) => text && element("bdi", { lang: law.language }, text);

export const statusBadge = (entry) =>
  element("span", { className: `badge ${entry.isOverturned ? "overturned" : entry.code}` }, entry.status);
