// The reader's place on the page. Browsers restore it too soon for a page that a script filters or fills.

let restorations = 0;
let hasMoved = false;

const entry = () => `statutebook-place ${window.navigation?.currentEntry?.key ?? location.href}`;

/** Awaits `arrange`, and then returns to where the reader last was in this entry of the history. */
export async function keepingPlace(arrange) {
  const [arrivedAt, place] = [entry(), recalled()];
  restorations++;
  hasMoved = false;
  try {
    await arrange();
  } finally {
    restorations--;
  }
  if (entry() !== arrivedAt) return;
  document.dispatchEvent(new CustomEvent("statutebook:arranged", { detail: { isFirstVisit: place === null, hasMoved } }));
  if (place !== null && !hasMoved) scrollTo({ top: place, behavior: "instant" });
  notePlace();
}

function recalled() {
  try {
    const { address, top } = JSON.parse(sessionStorage.getItem(entry())) ?? {};
    return address === location.href ? top : null;
  } catch {
    return null; // The reader has blocked storage.
  }
}

export function notePlace() {
  try {
    if (!restorations) sessionStorage.setItem(entry(), JSON.stringify({ address: location.href, top: scrollY }));
  } catch {
    // The same.
  }
}

for (const event of ["scroll", "click", "pagehide"]) addEventListener(event, notePlace, { passive: true });
for (const event of ["wheel", "touchmove"]) addEventListener(event, () => (hasMoved = true), { passive: true });
