// The address is the state. A control only changes the address, and a view shows whatever the address says.
import { keepingPlace, notePlace } from "./place.js";

// Browsers refuse more than about a hundred changes of address in ten seconds, which a dragged slider would make.
const BURST = { changes: 40, within: 10_000, pause: 250 };

const views = new Map();
let recentChanges = 0;
/** The address that is waiting out a pause, with its timer. */
let waiting = null;

export const parameters = () => new URL(waiting?.address ?? location).searchParams;

/** Calls `show` now, and after Back and Forward for as long as `owner` is on the page. It may be asynchronous. */
export function follow(owner, show) {
  views.set(owner, show);
  return show();
}

/** Sets some parameters, and removes those that are empty. With `push`, Back returns to the state before. */
export function remember(values, { push = false } = {}) {
  if (push) writeWaiting();
  const address = new URL(waiting?.address ?? location);
  for (const [name, value] of Object.entries(values)) {
    if (value === "" || value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  if (push || recentChanges < BURST.changes) write(address, push);
  else waiting = { address, timer: waiting?.timer ?? setTimeout(writeWaiting, BURST.pause) };
}

function write(address, push) {
  dropWaiting();
  if (address.href === location.href) return;
  history[push ? "pushState" : "replaceState"](history.state, "", address);
  notePlace();
  recentChanges++;
  setTimeout(() => recentChanges--, BURST.within);
}

function writeWaiting() {
  if (waiting) write(waiting.address, false);
}

function dropWaiting() {
  clearTimeout(waiting?.timer);
  waiting = null;
}

addEventListener("click", writeWaiting, { capture: true });
addEventListener("popstate", () => {
  dropWaiting();
  for (const owner of views.keys()) if (!owner.isConnected) views.delete(owner);
  keepingPlace(() => Promise.all([...views.values()].map((show) => show())));
});
