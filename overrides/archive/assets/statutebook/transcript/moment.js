// @ts-check
// The scores and the law just after one event of a transcript.
import { element } from "../dom.js";
import { Library } from "../law/library.js";
import { statuteAt } from "../law/statute.js";
import { loader } from "../loading.js";
import { say } from "../words.js";

/** @typedef {Record<string, Record<string, string>>} Balances By currency, and then by name. */

export class Moment {
  /**
   * @param {HTMLElement} root
   * @param {HTMLElement[]} events
   */
  constructor(root, events) {
    this.root = root;
    this.events = events;
    this.panel = /** @type {HTMLElement | null} */ (root.querySelector(".law-then"));
    if (!this.panel) return;
    this.library = new Library(new URL(this.panel.dataset.index ?? "", location.href));
    this.load = loader(this.panel.querySelector(".loading"), this.library.forget);
  }

  /**
   * With no `current` event, the moment is that before the first.
   * @param {HTMLElement | undefined} current
   * @param {boolean} showsLaw
   */
  show(current, showsLaw) {
    const past = this.events.slice(0, current ? this.events.indexOf(current) + 1 : 0);
    const turn = current?.closest("section")?.querySelector("h2 a")?.textContent;
    const name = [turn, current?.querySelector("time")?.textContent, current?.id].filter(Boolean).join(" · ");
    this.#write(".moment", current ? name : say(this.root, "before"));
    this.#write(".balances", balancesAfter([this.root, ...past]));
    return this.#showLaw(current, showsLaw);
  }

  /**
   * @param {HTMLElement | undefined} current
   * @param {boolean} isShown
   */
  #showLaw(current, isShown) {
    const { panel, library, load } = this;
    if (!(panel && library && load)) return;
    panel.hidden = !isShown;
    this.root.querySelector("[data-show-law]")?.setAttribute("aria-expanded", String(isShown));
    if (!isShown) return load();
    const event = current ?? this.events[0];
    const moment = {
      number: Number(event.closest("section")?.dataset.turn),
      // Where no private event came before it, its anchor says its order.
      order: Number(event.dataset.order ?? event.id.slice(1)) - (current ? 0 : 1),
    };
    return load(
      () => statuteAt(this.root, library, moment),
      /** @type {any} */ (
        (/** @type {{summary: string, nodes: Node[]}} */ { summary, nodes }) =>
          panel.lastElementChild?.replaceChildren(element("p", { className: "meta" }, summary), ...nodes)
      ),
    );
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  #write(selector, text) {
    this.root.querySelector(`.stepper ${selector}`)?.replaceChildren(text);
  }
}

/** @param {HTMLElement[]} holders Each gives the balances that it changed. */
function balancesAfter(holders) {
  /** @type {Map<string, Map<string, string>>} */
  const ledgers = new Map();
  for (const { dataset } of holders) {
    for (const [currency, changed] of Object.entries(/** @type {Balances} */ (JSON.parse(dataset.balances ?? "{}"))))
      ledgers.set(currency, new Map([...(ledgers.get(currency) ?? []), ...Object.entries(changed)]));
  }
  const lines = [...ledgers].map(([currency, held]) => `${currency}: ${[...held].map((each) => each.join(" ")).join(", ")}`);
  return lines.join(" · ");
}
