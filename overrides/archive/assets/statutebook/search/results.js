// Results as list items, and the sentence that counts them. `say` gives the page's words by name.
import { element } from "../dom.js";
import { excerpt } from "./excerpt.js";

const PLACES_IN_VIEW = 4;
/** In words. No shorter text is ever folded on its page. */
const SHORTEST_FOLDED = 30;

const badge = (label, code) => label && [" ", element("span", { className: `badge ${code.replaceAll(" ", "-")}` }, label)];
const aside = (...parts) => element("p", { className: "aside" }, parts);

export async function result(index, hit, clauses, say) {
  const [{ texts, shown }, places] = await Promise.all([index.document(hit), hit.kind === "law" && index.places(hit.wording)]);
  const [title, ...body] = texts;
  const mayBeFolded = hit.segment.part !== "floor" && body.join(" ").split(" ").length >= SHORTEST_FOLDED;
  const link = (game, path, ...label) => element("a", { href: address(index, game, path, mayBeFolded) }, label);
  const [heading, footer] = places ? wording(index, hit, places, link, say) : saying(index, hit, shown, title, link);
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

function wording(index, hit, all, link, say) {
  const byDocument = new Map(all.map(([document, ...place]) => [document, place]));
  const places = hit.documents.map((document) => {
    const [game, name, path, span, status] = byDocument.get(document);
    return { game, span, status, link: link(game, path, element("bdi", {}, name), " ", say("of-game", { game: index.titles[game] })) };
  });
  const [first] = places;
  if (places.length === 1) return [[first.link, badge(first.status, first.status)], aside(say("law-when", first))];
  const others = new Set(places.map((place) => place.game)).size - 1;
  const heading = [first.link.cloneNode(true), others > 0 && ` ${say("other-games", { count: others })}`];
  const list = aside(places.map((place, at) => [at > 0 && "; ", place.link, say("place", place)]));
  if (places.length <= PLACES_IN_VIEW) return [heading, list];
  const fates = [...Map.groupBy(places, (place) => place.status)].map(([status, some]) => say("fate", { status, count: some.length }));
  return [heading, element("details", {}, element("summary", {}, say("places", { count: places.length, fates: fates.join(", ") })), list)];
}

function saying(index, { segment, kind }, [label, path, when, status, code, note], title, link) {
  const named = kind === "motion" && title && [": ", element("bdi", {}, title)];
  const where = segment.game && aside(index.titles[segment.game], when && `, ${when}`, note && `. ${note}.`);
  return [[link(segment.game, path, label, named), badge(status, code)], where];
}

export function summary({ hits, isClosest, isDraft }, shown, say) {
  if (isDraft) return say(hits.length ? "precedents" : "no-precedents");
  if (!hits.length || isClosest) return say(hits.length ? "closest" : "nothing");
  const kinds = [...Map.groupBy(hits, (hit) => hit.kind)].map(([kind, group]) => say(kind, { count: group.length }));
  const total = kinds.length > 1 ? `${say("results", { count: hits.length })}: ` : "";
  return `${total}${kinds.join(", ")}.${shown < hits.length ? ` ${say("first", { count: shown })}` : ""}`;
}
