// What changed in the law between two moments.
import { redline } from "../redline/redline.js";
import { say } from "../words.js";
import {
  fullName,
  momentName,
  notes,
  preposition,
  remark,
  setProvision,
  setWording,
  shortName,
  statusBadges,
} from "./setting.js";

const MOST_NAMED = 12;
const TRAITS = ["power", "section", "law"];

/** A `summary` and some `nodes`. `page` has the words. */
export async function changesBetween(page, library, moments, isSideBySide) {
  const law = await library.law();
  const [before, after] = moments.map((moment) => law.provisions(moment));
  const touched = [...after.keys()].filter((rule) => after.get(rule).entry !== before.get(rule)?.entry);
  const candidates = touched.map((rule) => fetchChange(library, before.get(rule), after.get(rule), moments));
  const spanned = await Promise.all(candidates);
  const changes = spanned.filter(({ kinds }) => kinds.length);

  const [from, to] = moments.map((moment) => momentName(page, moment));
  const labels = isSideBySide && moments.map((each) => `${say(page, preposition(each))} ${momentName(page, each)}`);
  const holders = Map.groupBy(changes, ({ now }) => now.entry.number);
  const nodes = changes.map((change) => {
    const texts = change.wordings.map((wording, side) => setWording(law, wording, moments[side]));
    const content = [account(page, change, after), rewording(page, law, change, texts, labels)];
    const node = setProvision(law, change.now, 2, content);
    node.dataset.change = change.kinds.join(" ");
    // A repealed rule's number may have passed to another.
    if (!change.now.entry.inForce && holders.get(change.now.entry.number).length > 1) node.removeAttribute("id");
    return node;
  });
  const summary = say(page, "changes", { from, to, changes: listed(page, changes) });
  // A change that was made and undone within the span leaves no difference, and would pass unseen.
  const undone = spanned.filter(({ steps }) => steps.some((step) => step.isOverturned)).map(({ now }) => shortName(now));
  return { summary: undone.length ? `${summary} ${say(page, "overturned", { names: named(page, undone) })}` : summary, nodes };
}

/** A rule as it stood at both ends, with its `wordings` there, the `steps` between, and the `kinds` of difference. */
async function fetchChange(library, old, now, [from, to]) {
  const wordings = await Promise.all([library.wording(old?.entry, from.number), library.wording(now.entry, to.number)]);
  const steps = now.entry.rule.entries
    .slice(old?.entry.index, now.entry.index)
    .filter(({ code }) => code !== "unchanged");
  // A rule that has gone is known by the label that it had.
  const change = { old, now: now.entry.inForce ? now : { ...now, label: old?.label }, wordings, steps };
  return { ...change, kinds: differences(change) };
}

function differences({ old, now, wordings, steps }) {
  const [was, is] = [old?.entry, now.entry];
  if (!was?.inForce) return is.inForce ? ["enacted"] : [];
  if (!is.inForce) return [is.code === "expired" ? "expired" : "repealed"];
  const took = (...codes) => steps.some(({ code }) => codes.includes(code));
  const areKnown = wordings.every(Boolean);
  const kinds = {
    amended: areKnown ? wordings[0].sense !== wordings[1].sense : took("amended", "reenacted", "restored"),
    transmuted: was.mutable !== is.mutable,
    renumbered: was.number !== is.number,
    retitled: was.title !== is.title,
    reclassified: TRAITS.some((trait) => was[trait] !== is[trait]),
    moved: took("moved") && (old.parent !== now.parent || old.rank !== now.rank),
  };
  return Object.keys(kinds).filter((kind) => kinds[kind]);
}

const named = (page, names) =>
  names.length > MOST_NAMED ? say(page, "many", { count: names.length }) : names.join(", ");

/** "§202, §204 amended; §311 enacted". */
function listed(page, changes) {
  const groups = [...Map.groupBy(changes, (change) => chiefStep(change).status)].map(([status, group]) => {
    const names = group.map(({ now }) => shortName(now));
    return `${named(page, names)} ${status}`;
  });
  return groups.join("; ") || say(page, "no-changes");
}

/** The step that brought a rule into force or took it out, or else the last that stood and made its chief difference. */
function chiefStep({ old, now, steps, kinds }) {
  const isAsNow = (entry) => Boolean(entry?.inForce) === Boolean(now.entry.inForce);
  if (!isAsNow(old?.entry)) return steps[steps.findLastIndex((step) => !isAsNow(step)) + 1];
  return steps.findLast((step) => step.code === kinds[0] && !step.isOverturned) ?? steps.at(-1) ?? now.entry;
}

/** Each kind of step that a rule took, and what they came to other than in its wording. */
function account(page, { old, now, kinds, steps }, provisions) {
  const isRenamed = kinds.includes("renumbered") || kinds.includes("retitled");
  const newParent = kinds.includes("moved") && now.parent !== old.parent && provisions.get(now.parent);
  const traits = TRAITS.filter((trait) => kinds.includes("reclassified") && old.entry[trait] !== now.entry[trait]);
  return notes("meta", [
    ...statusBadges(steps),
    isRenamed && fullName(old) !== fullName(now) && say(page, "formerly", { name: fullName(old) }),
    kinds.includes("transmuted") && say(page, now.entry.mutable ? "now-mutable" : "now-immutable"),
    newParent && say(page, "now-under", { name: shortName(newParent) }),
    ...traits.map((trait) => say(page, trait, { old: old.entry[trait] ?? "–", now: now.entry[trait] ?? "–" })),
  ]);
}

function rewording(page, law, { old, now, kinds, wordings }, texts, labels) {
  const [wasInForce, isInForce] = [old?.entry.inForce, now.entry.inForce];
  if (wasInForce && isInForce && !kinds.includes("amended")) return null;
  if (isInForce ? !wordings[1] : !wordings[0]) return remark(law.unknownWording);
  if (wasInForce && !wordings[0]) return [remark(say(page, "earlier-unknown")), texts[1]];
  return redline(page, ...texts, labels);
}
