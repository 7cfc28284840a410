// The law after one turn, and what changed between two, from a game's law.json.
import { badge, counted, element } from "./dom.js";
import { compareNames } from "./order.js";
import { readAlike, redline } from "./redline.js";

export class Law {
  constructor(data, folder) {
    Object.assign(this, data, { folder });
  }

  name(turn) {
    return this.names[turn];
  }

  /** A rule's state after a turn, or null before its enactment. */
  state(rule, turn) {
    const index = rule.entries.findLastIndex((entry) => entry.turn <= turn);
    if (index < 0) return null;
    const entry = rule.entries[index];
    const href = new URL(`${rule.url}#v${index + 1}`, this.folder);
    return { ...entry, href, rule, wording: rule.wordings[entry.wording] ?? null };
  }

  after(turn) {
    const known = this.rules.map((rule) => this.state(rule, turn)).filter(Boolean);
    const inForce = known.filter((state) => state.inForce).sort(byNumber);
    const nodes = inForce.map((state) => {
      const text = element("div", { className: "law", innerHTML: state.wording?.html ?? "" });
      for (const citation of text.querySelectorAll('a[href^="#r-"]')) this.link(citation, known);
      const isFresh = turn && state.turn === turn;
      const notes = [isFresh && badge(state.change, state.code), " ", state.mutable === false && "Entrenched"];
      return provision(state, state.wording ? text : unknown(), (isFresh || state.mutable === false) && element("p", { className: "aside" }, notes));
    });
    return { summary: `${counted(inForce.length, "rule")} in force ${turn ? "after" : "at"} ${this.name(turn)}.`, nodes };
  }

  link(citation, known) {
    const number = decodeURIComponent(citation.hash.slice("#r-".length));
    const bore = (state) => state.rule.entries.some((entry) => entry.number === number && entry.turn <= state.turn);
    const target = known.find((state) => state.inForce && state.number === number) ?? known.findLast(bore);
    if (target) citation.href = target.inForce ? `#r-${encodeURIComponent(target.number)}` : target.href;
    else citation.removeAttribute("href");
    if (!target?.inForce) citation.classList.add("cite", target ? "repealed" : "missing");
  }

  between(from, to, sideBySide) {
    const changes = this.rules
      .map((rule) => [this.state(rule, from), this.state(rule, to)])
      .map(([old, now]) => ({ old, now, kinds: differences(old, now), number: now?.number }))
      .filter(({ kinds }) => kinds.length)
      .sort(byNumber);
    const labels = [from, to].map((turn) => `${turn ? "After" : "At"} ${this.name(turn)}`);
    const nodes = changes.map(({ old, now, kinds }) => {
      const [before, after] = [old, now].map((state) => (state?.inForce ? state.wording : null));
      const isKnown = [old, now].every((state) => !state?.inForce || state.wording);
      const notes = [kinds.includes("renumbered") && `Formerly §${old.number}. `, kinds.includes("transmuted") && `Now ${now.mutable ? "mutable" : "immutable"}.`];
      const meta = element("p", { className: "meta" }, kinds.map((kind) => [badge(kind), " "]), notes);
      const isReworded = !before || !after || kinds.includes("amended");
      const node = provision(now, meta, isKnown ? isReworded && redline(before, after, sideBySide, labels) : unknown());
      node.dataset.change = kinds.join(" ");
      return node;
    });
    const byKind = Map.groupBy(changes, ({ kinds }) => kinds[0]);
    const list = [...byKind].map(([kind, group]) => `${group.length > 12 ? counted(group.length, "rule") : group.map(({ number }) => `§${number}`).join(", ")} ${kind}`);
    return { summary: `From ${this.name(from)} to ${this.name(to)}: ${list.join("; ") || "no difference"}.`, nodes };
  }
}

const byNumber = (a, b) => compareNames(a.number, b.number);
const unknown = () => element("p", { className: "remark" }, "The wording is not known.");

function differences(old, now) {
  if (!old?.inForce) return now?.inForce ? ["enacted"] : [];
  if (!now.inForce) return [now.change === "expired" ? "expired" : "repealed"];
  const isAmended = old.wording && now.wording ? !readAlike(old.wording, now.wording) : old.revision !== now.revision;
  const kinds = {
    amended: isAmended,
    transmuted: old.mutable !== now.mutable,
    renumbered: old.number !== now.number,
    retitled: old.title !== now.title,
    reclassified: String(old.traits) !== String(now.traits),
  };
  return Object.keys(kinds).filter((kind) => kinds[kind]);
}

function provision(state, ...content) {
  const mark = element("span", { className: "mark" }, element("a", { href: state.href }, `§${state.number}`));
  const heading = element("h2", {}, mark, " ", state.title);
  const node = element("div", { className: "provision", id: `r-${state.number}` }, heading, content);
  node.dataset.number = state.number;
  return node;
}
