// Finding the documents in which each clause of a query matches.

const PARTS_BY_KIND = { law: ["law"], motion: ["motions"] };
const [END_OF_HEADING, END_OF_TEXT, IN_FORCE, PRIVATE] = [
  "end:heading",
  "end:text",
  "status:in force",
  "audience:private",
];

export const partsFor = (kind) => (kind ? (PARTS_BY_KIND[kind] ?? ["floor"]) : ["law", "motions", "floor"]);

/**
 * Every document of some parts that passes the filters and matches at least `fewest` clauses. Each has
 * `found`: for every clause, nothing or its matches there as { start, end, way }.
 */
export async function candidates(index, parts, clauses, filters, fewest) {
  return (await Promise.all(parts.map((part) => candidatesIn(index, part, clauses, filters, fewest)))).flat();
}

async function candidatesIn(index, name, clauses, { kind, game, audience, ...facets }, fewest) {
  const required = Object.entries(facets)
    .filter(([, value]) => value)
    .map(([facet, value]) => `${facet}:${value}`);
  if (audience && audience !== "public") required.push(PRIVATE);
  const marks = [
    END_OF_HEADING,
    ...({ law: [IN_FORCE], motions: [END_OF_TEXT] }[name] ?? []),
    ...(audience ? [PRIVATE] : []),
  ];
  const asked = new Set([
    ...clauses.flatMap((clause) => clause.ways.flatMap((way) => way.places.flat())),
    ...required,
    ...marks,
  ]);
  const [part, ...lists] = await Promise.all([
    index.part(name),
    ...[...asked].map((term) => index.positions(name, term)),
  ]);
  const positions = new Map([...asked].map((term, place) => [term, lists[place]]));

  return part.segments.flatMap((segment, place) => {
    if (game && segment.game !== game) return [];
    const at = (term) => positions.get(term)?.[place] ?? [];
    const tagged = (term) => new Map(at(term).map((position) => [documentAt(segment, position), position]));
    const [headings, texts, inForce, hidden] = [
      END_OF_HEADING,
      END_OF_TEXT,
      IN_FORCE,
      audience === "public" && PRIVATE,
    ].map(tagged);
    const wanted = required.map(tagged);
    const matches = clauses.map((clause) => matchesByDocument(segment, clause, at));
    return segment.kinds.flatMap((itsKind, number) => {
      if ((kind && itsKind !== kind) || hidden.has(number) || !wanted.every((documents) => documents.has(number)))
        return [];
      const found = matches.map((documents) => documents.get(number));
      if (found.filter(Boolean).length < fewest) return [];
      const start = segment.starts[number];
      return {
        segment,
        number,
        kind: itsKind,
        found,
        start,
        endOfHeading: headings.get(number) ?? start,
        endOfText: texts.get(number) ?? start + segment.lengths[number],
        isInForce: inForce.has(number),
        wording: part.wordings?.[segment.first + number],
      };
    });
  });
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

/** The positions at which the places follow one another. */
function starts(places, at) {
  const [first, ...rest] = places.map((terms) =>
    terms.length > 1 ? terms.flatMap(at).sort((a, b) => a - b) : at(terms[0]),
  );
  return rest.reduce((kept, positions, index) => {
    let next = 0;
    return kept.filter((position) => {
      while (positions[next] <= position + index) next++;
      return positions[next] === position + index + 1;
    });
  }, first);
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
