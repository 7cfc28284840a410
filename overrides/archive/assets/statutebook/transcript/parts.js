// @ts-check
// The way between the parts of a long transcript.
import { parameters } from "../address.js";

/** These parameters say how the reader is looking, and not where. */
const VIEW = ["as", "hide", "label", "law"];

/** @param {HTMLElement} root */
export function passViewToParts(root) {
  const view = [...parameters()].filter(([name]) => VIEW.includes(name));
  for (const link of root.querySelectorAll("nav a"))
    /** @type {HTMLAnchorElement} */ (link).search = String(new URLSearchParams(view));
}

/**
 * Goes to the part that has an anchor, if that is another part, and says whether it did.
 * The parts are cut anew when private talk is published, and a link must outlast that.
 * @param {HTMLElement} root
 * @param {string} anchor
 */
export function leaveForItsPart(root, anchor) {
  if (!/^[ept]\d+$/.test(anchor)) return false;
  const isNoLater = (/** @type {string} */ first) =>
    first[0] === anchor[0] && Number(first.slice(1)) <= Number(anchor.slice(1));
  const parts = [...root.querySelectorAll("[data-anchors]")];
  const part = parts.findLast((each) => each.getAttribute("data-anchors")?.split(" ").some(isNoLater));
  const link = part?.matches("[aria-current]") ? null : part?.querySelector("a");
  if (link) location.replace(link.pathname + location.search + location.hash);
  return Boolean(link);
}
