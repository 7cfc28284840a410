// Results as list items. `say` gives the page's words by name.
import { element } from "../dom.js";
import { excerpt, LENGTH, passageOf } from "./excerpt.js";

const PLACES_IN_VIEW = 4;
/** In words. No shorter text is ever folded on its page. */
const SHORTEST_FOLDED = 30;

/** What search/documents.py shows of a document, in order, after its game. A motion goes on with what it made. */
const OF_A_WORDING = ["game", "label", "path", "span", "status"];
const OF_ANYTHING_ELSE = ["game", "label", "path", "when", "status", "code", "note"];

const aside = (...parts) => element("p", { className: "aside" }, parts);
const titled = (title) => title && [": ", element("bdi", {}, title)];

function badge(label, code = label) {
  return label && [" ", element("span", { className: `badge ${code.replaceAll(" ", "-")}` }, label)];
}

export async function result(index, hit, clauses, say) {
  const isOnFloor = hit.segment.part === "floor";
  const [{ texts }, rows] = await Promise.all([index.document(hit), index.places(hit)]);
  const [title, ...body] = texts;
  const unfolds = !isOnFloor && body.join(" ").split(" ").length >= SHORTEST_FOLDED;
  const places = rows.map((row) => {
    const fields = hit.kind === "law" ? OF_A_WORDING : OF_ANYTHING_ELSE;
    const place = Object.fromEntries(fields.map((field, column) => [field, row[column]]));
    const made = row.slice(fields.length).flatMap((label, column, all) => {
      if (column % 2) return [];
      return element("a", { href: addressOf({ ...place, path: all[column + 1] }, index.folder) }, label);
    });
    const href = addressOf(place, index.folder, unfolds);
    const passage = hit.kind === "case" && passageOf(body, beyond(body[0], clauses));
    if (passage) href.searchParams.set("passage", passage);
    return { ...place, gameTitle: index.titles.get(place.game), href, made };
  });
  const { heading, footer } = (hit.kind === "law" ? wording : saying)(places, !isOnFloor && title, say);
  const { language } = hit.segment;
  const passages =
    hit.kind === "case"
      ? ofACase(body, clauses, language)
      : excerpt(isOnFloor && hit.kind !== "page" ? texts : body, clauses, language);
  const caution = hit.isAlike === false && badge(say("less-alike"));
  const item = element("li", {}, element("h2", {}, heading, caution), passages, footer);
  item.dataset.kind = hit.kind;
  return item;
}

/** The verdict is of the statement, so that is always shown. What matched elsewhere comes below it. */
function ofACase(all, clauses, language) {
  const [statement] = all;
  const [shown, further] = [statement && excerpt([statement], clauses, language, true), beyond(statement, clauses)];
  if (shown) shown.classList.add("statement");
  return [shown, (!shown || passageOf(all, further)) && excerpt(all, further, language)];
}

/** The clauses that do not match where a statement begins, which is all that is shown of it. */
const beyond = (statement, clauses) => clauses.filter((clause) => !passageOf([statement.slice(0, LENGTH)], [clause]));

function addressOf({ game, path }, folder, unfolds) {
  const address = new URL(game ? `../games/${encodeURIComponent(game)}/${path}` : `../${path}`, folder);
  if (unfolds && address.hash) address.searchParams.set("open", address.hash.slice(1));
  return address;
}

function wording(places, title, say) {
  const link = ({ href, label, gameTitle }) =>
    element("a", { href }, element("bdi", {}, label), " ", say("of-game", { game: gameTitle }));
  const [first] = places;
  const name = title !== first.label && titled(title);
  if (places.length === 1) {
    return { heading: [link(first), name, badge(first.status)], footer: aside(say("law-when", first)) };
  }
  const otherGames = new Set(places.map((place) => place.game)).size - 1;
  const list = listOf(places, (place) => [link(place), say("place", place)]);
  return {
    heading: [link(first), otherGames > 0 && ` ${say("other-games", { count: otherGames })}`, name],
    footer: places.length > PLACES_IN_VIEW ? behindFates(list, places, "places", say) : list,
  };
}

/** A motion that was moved again in the same words has several places. */
function saying([first, ...others], title, say) {
  const where = ({ gameTitle, when }) => [gameTitle, when].filter(Boolean).join(", ");
  const line = (place) => [element("a", { href: place.href }, where(place)), ` (${place.status})`, noteOf(place)];
  return {
    heading: [element("a", { href: first.href }, first.label, titled(title)), badge(first.status, first.code)],
    footer: [
      first.game && aside(where(first), noteOf(first), first.note && ".", madeBy(first, say)),
      others.length > 0 && behindFates(listOf(others, line), others, "moved-again", say),
    ],
  };
}

const noteOf = ({ note }) => note && `. ${note}`;
const madeBy = ({ note, made }, say) =>
  made.length > 0 && [note ? " " : ". ", say("made"), made.map((link, at) => [at > 0 && ", ", link]), "."];
const listOf = (places, line) => aside(places.map((place, at) => [at > 0 && "; ", line(place)]));

function behindFates(list, places, words, say) {
  const byStatus = [...Map.groupBy(places, (place) => place.status)];
  const fates = byStatus.map(([status, some]) => say("fate", { status, count: some.length })).join("; ");
  return element("details", {}, element("summary", {}, say(words, { count: places.length, fates })), list);
}
