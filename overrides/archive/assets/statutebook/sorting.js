// Sorting a table by any of its columns.
import { element } from "./dom.js";
import { compareNames } from "./order.js";

const FEWEST_ROWS = 3;

export function enableSorting(table) {
  const body = table.tBodies[0];
  const isList = table.classList.contains("stack") && body?.rows.length >= FEWEST_ROWS;
  if (!isList) return;
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    if ("unsorted" in heading.dataset) return;
    const button = element("button", { type: "button" }, [...heading.childNodes]);
    heading.append(button);
    button.addEventListener("click", () => {
      const rows = [...body.rows].map((row) => ({ row, key: keyOf(row.cells[column]) }));
      const largestFirst = rows.some(({ key }) => typeof key === "number");
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : largestFirst;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = descending ? "descending" : "ascending";
      rows.sort((a, b) => (a.key === "") - (b.key === "") || compare(a.key, b.key) * (descending ? -1 : 1));
      body.append(...rows.map(({ row }) => row));
    });
  });
}

/** A number where the cell starts with one, such as "-12", "1/3" or "40 (5%)"; "" where it is blank. */
function keyOf(cell) {
  const text = (cell.dataset.sort ?? cell.querySelector("[data-sort]")?.dataset.sort ?? cell.textContent).trim().replace(/(?<=\d),(?=\d{3})/g, "").replace(/^–$/, "").replace(/^under 1%/, "0.5%");
  const match = /^(-?\d+(?:\.\d+)?)(?:\/(\d+))?(?:%|$| \()/.exec(text);
  return match ? match[1] / (match[2] ?? 1) : text;
}

const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : compareNames(a, b));
