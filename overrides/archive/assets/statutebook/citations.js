// When a citation shows its wording: on hover, on focus, or on a first tap. A second tap follows it.

const PAUSE = 200;
const RULE_PAGE = /\/games\/[^/]+\/rules\/[^/]+\/?$/;

/** The citation whose card is open or on its way. */
let current = null;
let card = null;
let timer;
let isTouch = false;

function citationAt(node) {
  const link = node.closest?.(":is(.sb, :has(> .sb-page)) :is(.law, .speech, .commentary):not(.authorship) a[href]");
  if (!link || card?.contains(link)) return null;
  if (link.dataset.cites) return link;
  const isOwnClause = link.pathname === location.pathname && !link.hash.startsWith("#v");
  return link.origin === location.origin && RULE_PAGE.test(link.pathname) && !isOwnClause ? link : null;
}

/** Resolves to false if the wording cannot be had. */
async function open(citation) {
  if (citation === current) return true;
  close();
  current = citation;
  citation.ariaBusy = "true";
  try {
    const { preview, placeBeside } = await import("./law/previews.js");
    const made = await preview(citation);
    if (citation !== current || !citation.isConnected) return true;
    card = Object.assign(made, { id: "citation-preview", role: "tooltip", popover: "manual" });
    citation.closest(".sb, :has(> .sb-page)").append(card);
    citation.setAttribute("aria-describedby", card.id);
    card.showPopover();
    placeBeside(card, citation);
    return true;
  } catch (error) {
    console.warn(error);
    return citation !== current;
  } finally {
    citation.ariaBusy = null;
  }
}

function close() {
  clearTimeout(timer);
  current?.removeAttribute("aria-describedby");
  card?.remove();
  current = card = null;
}

function soon(action) {
  clearTimeout(timer);
  timer = setTimeout(action, PAUSE);
}

addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  const citation = citationAt(target);
  if (citation) soon(() => open(citation));
  else if (card?.contains(target) || current?.matches(":focus-visible")) clearTimeout(timer);
  else soon(close);
});

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

addEventListener("focusin", ({ target }) => {
  if (citationAt(target) && target.matches(":focus-visible")) open(target);
  else if (target !== current && !card?.contains(target)) close();
});

// This comes before any handler of the host's, which would follow the link.
addEventListener(
  "click",
  async (event) => {
    const citation = citationAt(event.target);
    if (isTouch && citation && citation !== current) {
      event.preventDefault();
      event.stopPropagation();
      if (!(await open(citation))) citation.click();
    } else if (!card?.contains(event.target) || event.target.closest("a")) {
      setTimeout(close);
    }
  },
  { capture: true },
);

addEventListener("keydown", ({ key }) => {
  isTouch = false;
  if (["Escape", "ArrowLeft", "ArrowRight"].includes(key)) close();
});
addEventListener("popstate", close);
