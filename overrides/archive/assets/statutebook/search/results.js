// One search result, as a list item.
import { badge, counted, element } from "../dom.js";
import { excerpt } from "./excerpt.js";
import { KINDS } from "./index.js";

const PLACES_IN_VIEW = 4;

export async function result(index, hit, clauses) {
  const shown = await index.document(hit);
  const address = (game, url) => new URL(`../games/${encodeURIComponent(game)}/${url}`, index.folder);
  const [heading, footer] = shown.places ? wording(index, hit, shown, address) : saying(hit, shown, address);
  const item = element("li", {}, element("h2", {}, heading), excerpt(shown.texts, clauses), footer);
  item.dataset.kind = KINDS[hit.kind];
  return item;
}

function wording(index, hit, shown, address) {
  const titles = new Map(index.segments.map((segment) => [segment.game, segment.title]));
  const places = (hit.places?.map((position) => shown.places[position]) ?? shown.places).map(([game, number, url, span, status]) => ({
    link: element("a", { href: address(game, url) }, `§${number} of ${titles.get(game)}`),
    game,
    span,
    status,
  }));
  const [first] = places;
  const games = new Set(places.map((place) => place.game)).size;
  if (places.length === 1) return [[first.link, " ", badge(first.status)], element("p", { className: "aside" }, `Law ${first.span}`)];
  const heading = [first.link.cloneNode(true), games > 1 ? ` and ${counted(games - 1, "other game")}` : ""];
  const list = element("p", { className: "aside" }, places.map((place, at) => [at > 0 && "; ", place.link, `, law ${place.span} (${place.status})`]));
  if (places.length <= PLACES_IN_VIEW) return [heading, list];
  return [heading, element("details", {}, element("summary", {}, `Law in ${counted(places.length, "place")}`), list)];
}

function saying({ segment }, { label, url, by, when, status }, address) {
  const link = element("a", { href: address(segment.game, url) }, label, by && ` by ${by}`);
  return [[link, " ", status && badge(status)], element("p", { className: "aside" }, segment.title, when && `, ${when}`)];
}
