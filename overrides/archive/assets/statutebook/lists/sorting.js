// Sorting a table by any of its columns. The address has ?sort=3, or ?sort=-3 for the largest first.
import { parameters, remember } from "../address.js";
import { element } from "../dom.js";
import { compareNames } from "../order.js";

const FEWEST_ROWS = 3;

export const isSortable = (table) =>
  table.matches(".stack:not(.law *, .speech *)") && table.tBodies[0]?.rows.length >= FEWEST_ROWS;

export class Sorting {
  /** The rows in the order in which they were published. */
  #published;

  /** `name` is that of its parameter. */
  constructor(table, name) {
    Object.assign(this, { table, name });
    this.headings = [...table.tHead.rows[0].cells];
  }

  /** The column, counted from 1, and negative for descending order. 0 when the table is as published. */
  get asked() {
    const column = Number(parameters().get(this.name));
    return this.headings[Math.abs(column) - 1] ? column : 0;
  }

  addButtons(show) {
    this.headings.forEach((heading, place) => {
      if (heading.querySelector("[data-unsorted], a")) return;
      const button = heading.appendChild(element("button", { type: "button" }, [...heading.childNodes]));
      button.addEventListener("click", () => {
        const hasNumbers = this.#rows.some((row) => typeof keyOf(row.cells[place]) === "number");
        const column = Math.abs(this.asked) === place + 1 ? -this.asked : (place + 1) * (hasNumbers ? -1 : 1);
        remember({ [this.name]: column }, { push: true });
        show();
      });
    });
  }

  sort() {
    const [place, direction] = [Math.abs(this.asked) - 1, Math.sign(this.asked)];
    if (!direction && !this.#published) return;
    this.#published ??= this.#rows;
    for (const heading of this.headings) heading.ariaSort = null;
    const rows = this.#published.map((row) => ({ row, key: direction ? keyOf(row.cells[place]) : "" }));
    if (direction) this.headings[place].ariaSort = direction < 0 ? "descending" : "ascending";
    rows.sort((a, b) => (a.key === "") - (b.key === "") || compareKeys(a.key, b.key) * direction);
    this.table.tBodies[0].append(...rows.map(({ row }) => row));
    if (!direction) this.#published = null;
  }

  get #rows() {
    return [...this.table.tBodies[0].rows];
  }
}

/** A number where the cell is one, as "-12", "1,200", "1/3", "under 1%" and "40 (5%)" are. "" where it is blank. */
function keyOf(cell) {
  const text = (cell.querySelector("[data-sort]")?.dataset.sort ?? cell.textContent).trim().replace(/^–$/, "");
  const figure = text.replace(/(?<=\d),(?=\d{3})/g, "").replace(/^[^\d]+ 1%$/, "0.5%");
  const match = /^([-+]?\d+(?:\.\d+)?)(?:\/(\d+))?(?:%|$| \()/.exec(figure);
  return match ? match[1] / (match[2] ?? 1) : text;
}

function compareKeys(one, other) {
  const [isNumber, isOtherNumber] = [one, other].map((key) => typeof key === "number");
  if (isNumber !== isOtherNumber) return isNumber ? -1 : 1;
  return isNumber ? one - other : compareNames(one, other);
}
