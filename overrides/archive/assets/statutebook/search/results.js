// Results as list items, and the sentence that counts them. `say` gives the page's words by name.
import { element } from "../dom.js";
import { excerpt } from "./excerpt.js";

const PLACES_IN_VIEW = 4;
/** In words. No shorter text is ever folded on its page. */
const SHORTEST_FOLDED = 30;

const badge = (label, code) => label && [" ", element("span", { className: `badge ${code.replaceAll(" ", "-")}` }, label)];
const aside = (...parts) => element("p", { className: "aside" }, parts);

export async function result(index, hit, clauses, say) {
  const [{ texts, shown }, places] = await Promise.all([index.document(hit), hit.segment.part !== "floor" && index.places(hit)]);
  const [title, ...body] = texts;
  const mayBeFolded = hit.segment.part !== "floor" && body.join(" ").split(" ").length >= SHORTEST_FOLDED;
  const link = (game, path, ...label) => element("a", { href: address(index, game, path, mayBeFolded) }, label);
  const [heading, footer] = hit.kind === "law" ? wording(index, places, title, link, say) : saying(index, places || [[hit.segment.game, ...shown]], hit.kind === "motion" && title, link, say);
  const isTitleShown = ["law", "motion", "page"].includes(hit.kind);
  const item = element("li", {}, element("h2", {}, heading), excerpt(isTitleShown ? body : texts, clauses, hit.segment.language), footer);
  item.dataset.kind = hit.kind;
  return item;
}

function address(index, game, path, unfolds) {
  const url = new URL(game ? `../games/${encodeURIComponent(game)}/${path}` : `../${path}`, index.folder);
  if (unfolds && url.hash) url.searchParams.set("open", url.hash.slice(1));
  return url;
}

function wording(index, all, title, link, say) {
  const places = all.map(([game, name, path, span, status]) => {
    return { game, name, span, status, link: link(game, path, element("bdi", {}, name), " ", say("of-game", { game: index.titles[game] })) };
  });
  const [first] = places;
  const named = title && title !== first.name && [": ", element("bdi", {}, title)];
  if (places.length === 1) return [[first.link, named, badge(first.status, first.status)], aside(say("law-when", first))];
  const others = new Set(places.map((place) => place.game)).size - 1;
  const heading = [first.link.cloneNode(true), others > 0 && ` ${say("other-games", { count: others })}`, named];
  return [heading, listed(places, (place) => [place.link, say("place", place)], "places", say)];
}

function saying(index, all, title, link, say) {
  const places = all.map(([game, label, path, when, status, code, note]) => ({ game, label, path, when, status, code, note }));
  const where = ({ game, when }) => [index.titles[game], when].filter(Boolean).join(", ");
  const [first, ...others] = places;
  const heading = [link(first.game, first.path, first.label, title && [": ", element("bdi", {}, title)]), badge(first.status, first.code)];
  const line = (place) => [link(place.game, place.path, where(place)), ` (${place.status})`, place.note && `. ${place.note}`];
  const again = others.length > 0 && listed(others, line, "moved-again", say, 0);
  return [heading, first.game && [aside(where(first), first.note && `. ${first.note}.`), again]];
}

/** Many places are folded behind a count of their fates. */
function listed(places, line, summaryName, say, inView = PLACES_IN_VIEW) {
  const list = aside(places.map((place, at) => [at > 0 && "; ", line(place)]));
  if (places.length <= inView) return list;
  const fates = [...Map.groupBy(places, (place) => place.status)].map(([status, some]) => say("fate", { status, count: some.length }));
  return element("details", {}, element("summary", {}, say(summaryName, { count: places.length, fates: fates.join("; ") })), list);
}

export function summary({ hits, isClosest, isDraft }, shown, say) {
  if (isDraft) return say(hits.length ? "precedents" : "no-precedents");
  if (!hits.length || isClosest) return say(hits.length ? "closest" : "nothing");
  const kinds = [...Map.groupBy(hits, (hit) => hit.kind)].map(([kind, group]) => say(kind, { count: group.length }));
  const total = kinds.length > 1 ? `${say("results", { count: hits.length })}: ` : "";
  return `${total}${kinds.join(", ")}.${shown < hits.length ? ` ${say("first", { count: shown })}` : ""}`;
}
