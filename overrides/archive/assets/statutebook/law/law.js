// Which rules were law at a moment, and where each stood. This follows record/model/arrangement.py.
import { compareNames } from "../order.js";

const lastBy = (order, list) => list.findLast((each) => each.order <= order);

/** The same for each way in which a host may write a page's address. */
const pageKey = (address) => address.pathname.replace(/(\/|\/index\.html|\.html)$/, "").toLowerCase();

/** A moment is a turn, with the `order` of the last event that counts. One that was asked for by date is `on` it. */
export class Law {
  constructor(index, folder) {
    Object.assign(this, index, { folder });
    for (const rule of this.rules) {
      rule.address = new URL(rule.page, folder);
      rule.volumes = index.shelves[rule.shelf];
      let entry = { rule };
      rule.entries = rule.entries.map((changed, place) => (entry = { ...entry, ...changed, index: place + 1 }));
    }
  }

  ruleAt(address) {
    return this.rules.find((rule) => pageKey(rule.address) === pageKey(address));
  }

  /** The last turn that is no later than `number`. */
  afterTurn(number) {
    return this.turns.findLast((turn) => turn.number <= number) ?? this.turns[0];
  }

  /** The end of a day, written as 2015-07-31. Before the first, it is the start. */
  onDate(date) {
    const day = this.days.findLast((each) => each.date <= date);
    if (!day) return this.afterTurn(0);
    return { ...this.turns.find((turn) => turn.order >= day.order), order: day.order, date, on: date };
  }

  entry(rule, moment) {
    return rule && lastBy(moment.order, rule.entries);
  }

  /**
   * Each rule made by then, in the statute's order, with its `entry`, `parent`, `depth` and `label`.
   * One that is out of force comes where it last stood, and the rules under it take its place.
   */
  provisions(moment) {
    const children = this.#children(moment);
    const provisions = new Map();
    const visit = (above, home) => {
      for (const { entry, rank } of children.get(above) ?? []) {
        const { rule, inForce } = entry;
        const path = inForce ? [...home.path, ++home.count] : null;
        const label =
          inForce && (lastBy(moment.order, rule.labels)?.label ?? (this.isCitedByPosition && path.join(".")));
        provisions.set(rule, { entry, rank, parent: home.rule, depth: home.path.length, label });
        visit(rule, inForce ? { rule, path, count: 0 } : home);
      }
    };
    visit(undefined, { path: [], count: 0 });
    return provisions;
  }

  #children(moment) {
    const standing = this.rules
      .map((rule) => ({ entry: this.entry(rule, moment), ...lastBy(moment.order, rule.positions) }))
      .filter(({ entry }) => entry)
      .sort((a, b) => (this.isOrdered ? a.rank - b.rank : compareNames(a.entry.number, b.entry.number)));
    return Map.groupBy(standing, ({ parent }) => this.rules[parent]);
  }
}

export const addressOf = (entry) => `${entry.rule.address}#v${entry.index}`;
