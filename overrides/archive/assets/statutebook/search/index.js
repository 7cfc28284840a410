// Reading the static index, and finding every document that matches a query.
import { download } from "../dom.js";
import { checksum } from "./terms.js";

export const KINDS = ["law", "motion", "debate", "ruling", "observation"];

const IN_FORCE = "status:in force";

async function unpack(address, options) {
  const { body } = await download(address, options);
  return new Response(body.pipeThrough(new DecompressionStream("deflate"))).text();
}

export class Index {
  static async open(folder) {
    return new Index(folder, JSON.parse(await unpack(new URL("manifest.bin", folder), { cache: "no-cache" })));
  }

  constructor(folder, manifest) {
    Object.assign(this, manifest, { folder, files: new Map() });
  }

  file(path, parse) {
    if (!this.files.has(path)) {
      const loading = unpack(new URL(`${path}.bin?${this.version}`, this.folder)).then(parse);
      loading.catch(() => this.files.delete(path));
      this.files.set(path, loading);
    }
    return this.files.get(path);
  }

  /** By segment, the positions of a term. */
  async positions(part, term) {
    const parse = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
    const pieces = await this.file(`${part}-terms/${checksum(term) % this.shards[part]}`, parse);
    const found = new Map();
    for (const [game, terms] of pieces) {
      let position = 0;
      if (Object.hasOwn(terms, term)) found.set(game, terms[term].map((gap) => (position += gap)));
    }
    return found;
  }

  async document({ segment, number }) {
    const folder = segment.game ? `games/${encodeURIComponent(segment.game)}` : "law";
    const chunk = await this.file(`${folder}/${Math.floor(number / segment.chunk)}`, JSON.parse);
    return chunk[number % segment.chunk];
  }

  /** All hits, the best first. */
  async search(clauses, { kind, game, ...facets }) {
    const [law, ...floors] = this.segments;
    const parts = [];
    if (!kind || kind === "law") parts.push(this.searchPart("law", [law], clauses, { game, ...facets }));
    if (kind !== "law") parts.push(this.searchPart("floor", floors.filter((each) => !game || each.game === game), clauses, facets));
    const hits = (await Promise.all(parts)).flat().filter((hit) => !kind || KINDS[hit.kind] === kind);
    return hits.sort((a, b) => a.kind - b.kind || b.score - a.score);
  }

  async searchPart(part, segments, clauses, facets) {
    const filters = Object.entries(facets).filter(([, value]) => value).map(([name, value]) => `${name}:${value}`);
    const asked = clauses.flatMap((clause) => clause.places.flat());
    const ownRules = asked.filter((term) => /^§|^\d/.test(term)).map((term) => `rule:${term.replace("§", "")}`);
    const terms = [...new Set([...asked, ...filters, ...ownRules, ...(part === "law" ? [IN_FORCE] : [])])];
    const loaded = new Map(await Promise.all(terms.map(async (term) => [term, await this.positions(part, term)])));
    return segments.flatMap((segment) => {
      const at = (term) => loaded.get(term)?.get(segment.game) ?? [];
      return matches(segment, at, clauses, filters, ownRules);
    });
  }
}

/** The positions at which the places follow one another, each `step` after the last. */
function starts(places, at, step = 1) {
  const [first, ...rest] = places.map((terms) => (terms.length > 1 ? [].concat(...terms.map(at)).sort((a, b) => a - b) : at(terms[0])));
  return rest.reduce((kept, positions, index) => {
    let next = 0;
    return kept.filter((position) => {
      const wanted = position + (index + 1) * step;
      while (positions[next] < wanted) next++;
      return positions[next] === wanted;
    });
  }, first);
}

function matches(segment, at, clauses, filters, ownRules) {
  const byDocument = (positions) => Map.groupBy(positions, (position) => Math.floor(position / segment.stride));
  const found = clauses.map((clause) => byDocument(starts(clause.places, at)));
  const places = filters.length ? byDocument(starts(filters.map((term) => [term]), at, 0)) : null;
  const phrase = clauses.filter((clause) => !clause.isMarker).flatMap((clause) => clause.places);
  const inOrder = byDocument(clauses.length > 1 && phrase.length ? starts(phrase, at) : []);
  const isOwn = byDocument(ownRules.flatMap(at));
  const isInForce = byDocument(at(IN_FORCE));
  const hits = [];
  let number = 0;
  segment.counts.forEach((count, kind) => {
    for (const end = number + count; number < end; number++) {
      if (!found.every((documents) => documents.has(number)) || places?.has(number) === false) continue;
      const frequency = found.reduce((sum, documents) => sum + Math.min(documents.get(number).length, 3), 0);
      const score = 1000 * isOwn.has(number) + 100 * inOrder.has(number) + 10 * isInForce.has(number) + frequency;
      hits.push({ segment, number, kind, score, places: places?.get(number).map((position) => position % segment.stride) });
    }
  });
  return hits;
}
