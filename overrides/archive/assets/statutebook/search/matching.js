// Finding the documents in which each clause of a query matches.

const PRIVATE = "audience:private";
const TAGGED = ["player", "model", "label"];

export const partsFor = (kind) => (kind ? [["law", "motion"].includes(kind) ? "law" : "floor"] : ["law", "floor"]);

/**
 * Every document of a part that passes the filters and matches at least `fewest` clauses. Each has
 * `found`: for every clause, nothing or its matches there as { start, end, way }.
 */
export async function candidates(index, name, clauses, filters, fewest) {
  const { kind, game, status, audience } = filters;
  const required = TAGGED.filter((facet) => filters[facet]).map((facet) => `${facet}:${filters[facet]}`);
  if (audience && audience !== "public") required.push(PRIVATE);
  const asked = new Set([
    ...clauses.flatMap((clause) => clause.ways.flatMap((way) => way.places.flat())),
    ...required,
    ...(audience ? [PRIVATE] : []),
  ]);
  const [part, ...lists] = await Promise.all([
    index.part(name),
    ...[...asked].map((term) => index.positions(name, term)),
  ]);
  const positions = new Map([...asked].map((term, place) => [term, lists[place]]));

  return part.segments.flatMap((segment, place) => {
    if (game && segment.game !== game) return [];
    const at = (term) => positions.get(term)?.[place] ?? [];
    const tagged = (term) => new Set(at(term).map((position) => documentAt(segment, position)));
    const [hidden, ...wanted] = [audience === "public" && PRIVATE, ...required].map(tagged);
    const matches = clauses.map((clause) => matchesByDocument(segment, clause, at));
    const counts = new Uint16Array(segment.lengths.length);
    for (const documents of matches) for (const number of documents.keys()) counts[number]++;
    const passes = (number) =>
      counts[number] >= fewest &&
      (!kind || segment.kinds[number] === kind) &&
      (!status || segment.statuses[number] === status) &&
      !hidden.has(number) &&
      wanted.every((documents) => documents.has(number));
    return [...counts.keys()].filter(passes).map((number) => ({
      ...described(index, segment, number),
      found: matches.map((documents) => documents.get(number)),
    }));
  });
}

/** All that is known of a document without its texts. `document`, `wording` and `maker` count over its whole part. */
function described(index, segment, number) {
  const [start, document, isLaw] = [segment.starts[number], segment.first + number, segment.part === "law"];
  return {
    segment,
    number,
    document,
    start,
    kind: segment.kinds[number],
    status: segment.statuses[number],
    turn: segment.turns[number],
    day: segment.days[number],
    endOfHeading: start + segment.headings[number],
    endOfText: start + segment.lengths[number] - segment.rationales[number] - 1,
    wording: isLaw && index.firsts[document] >= 0 ? index.firsts[document] : document,
    maker: isLaw && index.makers[document] ? document + index.makers[document] : null,
  };
}

function matchesByDocument(segment, clause, at) {
  const documents = new Map();
  for (const way of clause.ways) {
    for (const start of starts(way.places, at)) {
      const number = documentAt(segment, start);
      if (!documents.has(number)) documents.set(number, []);
      documents.get(number).push({ start, end: start + way.places.length, way });
    }
  }
  return documents;
}

/** The positions at which the places follow one another. Anything may stand in an empty place, but the first. */
function starts([first, ...rest], at) {
  const positionsOf = (terms) => (terms.length > 1 ? terms.flatMap(at).sort((a, b) => a - b) : at(terms[0]));
  return rest.reduce((kept, terms, index) => {
    if (!kept.length || !terms.length) return kept;
    const positions = positionsOf(terms);
    let next = 0;
    return kept.filter((position) => {
      while (positions[next] <= position + index) next++;
      return positions[next] === position + index + 1;
    });
  }, positionsOf(first));
}

function documentAt({ starts }, position) {
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= position) low = middle;
    else high = middle;
  }
  return low;
}
