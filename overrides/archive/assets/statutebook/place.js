// The reader's place on the page. A browser finds it too soon on a page that scripts fold, filter and fill.

/** Fired at a link's target, so that whatever hides it can give way. */
export const WANTED = "statutebook:wanted";

let arrangements = 0;
/** Whether the reader has used the page since it began to be arranged. Then it is not moved under them. */
let hasTakenOver = false;
let isFollowingLink = false;

const entry = () => `statutebook-place ${window.navigation?.currentEntry?.key ?? location.href}`;

/** Awaits `arrange`. Then it goes to where the reader last was in this entry of the history, or else to the target. */
export async function keepingPlace(arrange) {
  const [arrivedAt, isFollowed, place] = [entry(), isFollowingLink, isFollowingLink ? null : recalled()];
  [hasTakenOver, isFollowingLink] = [false, false];
  arrangements++;
  await arrange().finally(() => arrangements--);
  if (entry() !== arrivedAt) return;
  const target = reveal(isFollowed) ?? document.querySelector("[data-arrival]");
  if (!hasTakenOver && place !== null) scrollTo({ top: place, behavior: "instant" });
  else if (!hasTakenOver) target?.scrollIntoView();
  notePlace();
}

/** `isFollowed` says that the reader has just followed a link within the page. */
function reveal(isFollowed) {
  const id = location.hash.slice(1);
  const target = document.getElementById(id) ?? document.getElementById(new URLSearchParams(`id=${id}`).get("id"));
  target?.dispatchEvent(new CustomEvent(WANTED, { bubbles: true, detail: { isFollowed } }));
  return target;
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
    if (!arrangements) sessionStorage.setItem(entry(), JSON.stringify({ address: location.href, top: scrollY }));
  } catch {
    // Then the browser's own guess must do.
  }
}

addEventListener("click", (event) => {
  notePlace();
  const link = event.target.closest("a[href*='#']");
  const isWithinPage = link?.pathname === location.pathname && link.search === location.search;
  if (!isWithinPage || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  isFollowingLink = link.hash !== location.hash;
  if (isFollowingLink) return;
  // The history gains no entry, but the target may have been hidden since.
  event.preventDefault();
  reveal(true)?.scrollIntoView();
});
for (const event of ["scroll", "pagehide"]) addEventListener(event, notePlace, { passive: true });
for (const event of ["wheel", "pointerdown", "keydown"])
  addEventListener(event, () => (hasTakenOver = true), { passive: true });
