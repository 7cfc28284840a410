// A set text as lines of words, and back. Each remembers the elements around it, so the layout outlives a comparison.

const BLOCKS = "div, blockquote, ul, li, p, pre, hr, table, thead, tbody, tr";
/** Two of these in a row are never one. Two lists or quotations in a row are. */
const SEPARATE = "li, p, pre, hr, tr";
const EMPHASIS = "strong, em, code, u, s, sup, sub";
const SEGMENTER = new Intl.Segmenter("en", { granularity: "word" });

const [LINE_END, CELL_END, WHOLE] = ["\n", "\t", "\0"];

export const isEnd = (word) => word.key === LINE_END;
export const isCellEnd = (word) => word?.key === CELL_END;
/** A clause's label or a line break: an element that counts as one word, and is no part of the line's body. */
export const isLabel = (word) => Boolean(word.key?.startsWith(WHOLE));

/**
 * A line is a paragraph, an item or a row. It has `words`, of which the last only marks its end, and stands
 * `within` some elements, of which those from the depth `opens` on begin with it.
 * A word has a `key` to compare, its `text`, the `space` before it, and the elements that it is `within`.
 */
export function readLines(root) {
  const lines = [];
  const begun = new Set();
  let words = [];
  let space = "";

  function addWord(text, within, key = text.normalize() + styleOf(within)) {
    words.push({ key, text, space, within });
    space = "";
  }

  function endLine(within) {
    if (words.length || within.at(-1)?.matches("hr")) {
      const first = within.findIndex((block) => block.matches(SEPARATE) && !begun.has(block));
      within.forEach((block) => begun.add(block));
      const line = { words, within, opens: first < 0 ? within.length : first };
      words.push({ key: LINE_END, text: "", space: "", within: [], line });
      lines.push(line);
    }
    [words, space] = [[], ""];
  }

  function readText(text, within, isPreformatted) {
    for (const piece of pieces(text)) {
      if (piece.trim()) addWord(piece, within);
      else if (words.length || isPreformatted) space += piece;
    }
  }

  function read(parent, blocks, inline) {
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        readText(node.data, inline, blocks.at(-1)?.matches("pre"));
      } else if (node.matches(BLOCKS)) {
        endLine(blocks);
        read(node, [...blocks, node], []);
        endLine([...blocks, node]);
      } else if (node.matches("b, br")) {
        addWord(node.textContent, [...inline, node], WHOLE + node.textContent);
      } else {
        read(node, blocks, [...inline, node]);
        if (node.matches("td, th")) addWord("", [node], CELL_END);
      }
    }
  }

  read(root, [], []);
  return lines;
}

/** Words, marks and spaces. A number keeps its sign. */
function pieces(text) {
  const found = [];
  for (const { segment, index } of SEGMENTER.segment(text)) {
    const isSigned = /^\d/.test(segment) && /(^|[^\p{L}\p{N})])[-−+]$/u.test(text.slice(Math.max(0, index - 2), index));
    found.push(isSigned ? found.pop() + segment : segment);
  }
  return found;
}

/** A change of emphasis, or of where a link to the web leads, is a change. Citations lead elsewhere at each moment. */
function styleOf(within) {
  const styles = within.map((node) =>
    node.matches(EMPHASIS) ? node.tagName : node.host && node.host !== location.host ? node.href : "",
  );
  return styles.some(Boolean) ? `\0${styles.filter(Boolean)}` : "";
}

/** Rebuilds a tree from its leaves, in order. */
export class Nest {
  #open = [];

  constructor(root) {
    this.root = root;
  }

  /**
   * The innermost of a chain of elements like those `within`. It goes on with the elements that are open, as far
   * as they are alike and no deeper than `opens`. `space` is put where the old chain and the new part.
   */
  enter(within, opens = within.length, space = "") {
    let depth = 0;
    while (depth < Math.min(opens, this.#open.length) && isLike(this.#open[depth].model, within[depth])) depth++;
    this.#open.length = depth;
    if (space) this.#innermost.append(space);
    for (const model of within.slice(depth)) {
      const node = model.cloneNode();
      // An item whose own words are folded away still holds the items under it.
      if (this.#open.length < opens && node.matches("li")) node.className = "continued";
      this.#innermost.append(node);
      this.#open.push({ model, node });
    }
    return this.#innermost;
  }

  get #innermost() {
    return this.#open.at(-1)?.node ?? this.root;
  }
}

const isLike = (one, other) => one === other || one.cloneNode().isEqualNode(other.cloneNode());
