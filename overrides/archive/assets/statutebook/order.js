// The order of numbers and names, as in text/order.py.
import { fold } from "./folding.js";

const partsOf = (name) => fold(name).match(/[0-9]+|[^0-9]+/g) ?? [];
const isNumber = (part) => /^[0-9]/.test(part);
const codePoints = (text) => Array.from(text, (character) => character.codePointAt(0));

/** For `sort`: 9 before 10, numbers before words, and Émile with the Es. */
export function compareNames(one, other) {
  return compareLists(partsOf(one), partsOf(other), compareParts);
}

function compareParts(one, other) {
  if (isNumber(one) !== isNumber(other)) return isNumber(one) ? -1 : 1;
  const bySize = isNumber(one) ? Number(BigInt(one) - BigInt(other)) : 0;
  return bySize || compareLists(codePoints(one), codePoints(other), (a, b) => a - b);
}

function compareLists(one, other, compare) {
  for (let index = 0; index < one.length && index < other.length; index++) {
    const order = compare(one[index], other[index]);
    if (order) return order;
  }
  return one.length - other.length;
}
