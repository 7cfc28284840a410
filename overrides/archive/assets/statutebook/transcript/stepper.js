// @ts-check
// Stepping from one event of a transcript to the next, by hand or at a reader's pace.

const [SHORTEST_PAUSE, LONGEST_PAUSE, PAUSE_PER_PIXEL] = [300, 6000, 14];

export class Stepper {
  /** @type {HTMLElement[]} The events that can be stepped to. */
  stops = [];
  /** @type {HTMLElement | undefined} */
  #current;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {HTMLElement} root
   * @param {(event: HTMLElement) => void} goTo
   */
  constructor(root, goTo) {
    this.root = root;
    this.goTo = goTo;
    this.slider = /** @type {HTMLInputElement} */ (root.querySelector(".stepper input"));
    this.player = /** @type {HTMLElement} */ (root.querySelector("[data-play]"));
    this.slider.addEventListener("input", () => this.stops.length && goTo(this.stops[this.slider.valueAsNumber]));
    this.player.addEventListener("click", () => this.#play(this.#timer === undefined));
    for (const button of root.querySelectorAll("[data-step]"))
      button.addEventListener("click", () => this.#step(Number(button.getAttribute("data-step"))));
    document.addEventListener("keydown", (key) => {
      const by = key.key === "ArrowRight" ? 1 : key.key === "ArrowLeft" ? -1 : 0;
      const isModified = key.altKey || key.metaKey || key.ctrlKey || key.shiftKey;
      const isTaken = isModified || /** @type {Element} */ (key.target).matches("input:not([type=checkbox]), select, .table");
      if (by && !isTaken && root.isConnected) this.#step(by);
    });
  }

  /** @param {HTMLElement | undefined} event */
  standAt(event) {
    this.#current = event;
    this.slider.max = String(Math.max(this.stops.length - 1, 0));
    this.slider.value = String(event ? this.stops.findLastIndex((stop) => !isAfter(stop, event)) : 0);
    this.slider.ariaValueText = event?.id ?? null;
  }

  /**
   * With no event chosen yet, it begins with the first in sight. Past either end it goes on to the next part.
   * @param {number} by
   */
  #step(by) {
    const current = this.#current;
    const next = !current
      ? this.stops.find((stop) => stop.getBoundingClientRect().bottom > 60)
      : by > 0
        ? this.stops.find((stop) => isAfter(stop, current))
        : this.stops.findLast((stop) => isAfter(current, stop));
    if (next) this.goTo(next);
    else this.turnPage(by);
    return next;
  }

  /**
   * With `isPassing`, this part is left out of the history.
   * @param {number} by
   */
  turnPage(by, { isPassing = false } = {}) {
    const link = /** @type {HTMLAnchorElement | null} */ (this.root.querySelector(`.pager .${by > 0 ? "after" : "before"} a`));
    if (!link) return;
    const address = new URL(link.href);
    address.searchParams.set("at", by > 0 ? "first" : "last");
    if (isPassing) location.replace(address);
    else location.assign(address);
  }

  /** @param {boolean} isPlaying */
  #play(isPlaying) {
    clearTimeout(this.#timer);
    const next = isPlaying && this.root.isConnected && this.#step(1);
    const pause = next ? Math.min(SHORTEST_PAUSE + PAUSE_PER_PIXEL * next.offsetHeight, LONGEST_PAUSE) : 0;
    this.#timer = next ? setTimeout(() => this.#play(true), pause) : undefined;
    this.player.ariaPressed = String(Boolean(next));
  }
}

/**
 * @param {Node} one
 * @param {Node} other
 */
const isAfter = (one, other) => Boolean(other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING);
