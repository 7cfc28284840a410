// Reading one build's index, which search/index.py wrote.
import { download, downloadPacked } from "../loading.js";
import { bucket } from "./terms.js";

export const KINDS = ["law", "motion", "case", "debate", "ruling", "observation", "page"];

export class Index {
  #files = new Map();
  #unfinished = new Set();

  static async open(folder) {
    return new Index(folder, ...(await downloadPacked(new URL("manifest.bin", folder), { cache: "no-cache" })));
  }

  constructor(folder, manifest, segments) {
    Object.assign(this, manifest, { folder, titles: new Map(manifest.titles), law: readPart("law", segments) });
  }

  /** So that a new search never waits for a request that has stalled. */
  forgetUnfinished() {
    this.#unfinished.forEach((path) => this.#files.delete(path));
    this.#unfinished.clear();
  }

  #file(path, read) {
    if (!this.#files.has(path)) {
      this.#unfinished.add(path);
      this.#files.set(
        path,
        read(new URL(path, this.folder)).then((value) => (this.#unfinished.delete(path), value)),
      );
    }
    return this.#files.get(path);
  }

  /** A file that depends on all games. */
  #load(name, read = downloadPacked) {
    return this.#file(`${this.version}/${name}.bin`, read);
  }

  /** The segments of "law", which has the wordings and motions, or of "floor". */
  async part(name) {
    if (name === "law") return this.law;
    return this.#load("floor/contents", async (address) => readPart(name, (await downloadPacked(address))[1]));
  }

  /** For each segment of a part, the positions of a term. */
  async positions(name, term) {
    const shard = this.#load(`${name}/${bucket(term) % this.shards[name]}`, downloadShard);
    const [{ segments }, loaded] = await Promise.all([this.part(name), shard]);
    loaded.pieces ??= readShard(loaded.bytes, segments.length);
    return loaded.pieces.map((piece) => {
      let position = 0;
      return Array.from(piece.get(term) ?? [], (gap) => (position += gap));
    });
  }

  /** By language and stem, the groups of words of which one begins with this letter. */
  words(codePoint) {
    return this.#load(`words/${codePoint % this.initials}`);
  }

  /** The file that has a document's texts. */
  fileOf({ segment, number }) {
    const chunk = segment.chunks.findLastIndex((first) => first <= number);
    return `${segment.folder.split("/").map(encodeURIComponent).join("/")}/${chunk}.bin`;
  }

  /** A document's texts, and what is shown of it. */
  async document(hit) {
    const first = hit.segment.chunks.findLast((each) => each <= hit.number);
    const [texts, shown] = (await this.#file(this.fileOf(hit), downloadPacked))[hit.number - first];
    return { texts, shown };
  }

  /** What is shown of each of the identical wordings or motions that make up a result, after its game. */
  async places(hit) {
    if (hit.documents.length === 1) return [[hit.segment.game, ...(await this.document(hit)).shown]];
    const file = this.placeFiles.findLastIndex((first) => first <= hit.wording);
    const byDocument = await this.#load(`law/places-${file}`, async (address) => {
      return new Map((await downloadPacked(address)).map(([document, ...place]) => [document, place]));
    });
    return hit.documents.map((document) => byDocument.get(document));
  }
}

/** See `_contents` in search/segments.py. */
function readPart(name, segments) {
  let size = 0;
  for (const segment of segments) {
    let position = 0;
    segment.part = name;
    segment.first = size;
    segment.starts = segment.lengths.map((length) => (position += length) - length);
    for (const column of ["kinds", "headings", "rationales", "statuses", "turns", "days"]) {
      segment[column] = spreadOut(segment[column], segment.lengths.length);
    }
    size += segment.lengths.length;
  }
  return { segments, size };
}

function spreadOut(runs, length) {
  const values = Array(length);
  for (let run = 0, at = 0; run < runs.length; run += 2) values.fill(runs[run], at, (at += runs[run + 1]));
  return values;
}

async function downloadShard(address) {
  const unpacked = (await download(address)).body.pipeThrough(new DecompressionStream("deflate"));
  return { bytes: new Uint8Array(await new Response(unpacked).arrayBuffer()) };
}

/** For each segment, a map from terms to the gaps between their positions. Numbers are written as UTF-8 is. */
function readShard(bytes, segmentCount) {
  const numbers = new Uint32Array(bytes.length);
  let [at, count] = [0, 0];
  const next = () => {
    const lead = bytes[at++];
    const more = lead < 0x80 ? 0 : Math.clz32(~lead << 24) - 1;
    let value = more ? lead & (0x3f >> more) : lead;
    for (let index = 0; index < more; index++) value = (value << 6) | (bytes[at++] & 0x3f);
    return value;
  };
  const run = () => {
    const start = count;
    for (let left = next(); left > 0; left--) numbers[count++] = next();
    return numbers.subarray(start, count);
  };
  const sizes = Array.from({ length: segmentCount }, () => next() * 0x10000 + next());
  return sizes.map((size) => {
    const piece = new Map();
    for (const end = at + size; at < end;) piece.set(String.fromCodePoint(...run()), run());
    return piece;
  });
}
