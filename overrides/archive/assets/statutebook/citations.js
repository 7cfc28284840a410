// When a citation shows its wording: on hover, on focus, or on a first tap. A second tap follows it.

const PAUSE = 200;
const PAGE = ":is(.sb, :has(> .sb-page))";
const RULE_PAGE = /\/games\/[^/]+\/rules\/[^/]+\/?$/;

/** The citation whose card is open or on its way. */
let current = null;
let card = null;
let timer;
let isTouch = false;

/** A link to a rule in players' text, or elsewhere in a line to one of its wordings. A heading only leads on. */
function citationAt(node) {
  const link = node.closest?.(`${PAGE} a[href]:not(:is(h1, h2, h3, h4, h5, h6, nav, svg, .by, .preview) *)`);
  if (link?.dataset.cites) return link;
  if (link?.origin !== location.origin || !RULE_PAGE.test(link.pathname)) return null;
  const [isInText, isToEntry] = [link.closest(".law, .speech, .commentary"), /^#v\d+$/.test(link.hash)];
  // On a rule's own page, its clauses and its history are at hand.
  const isCitation = link.pathname === location.pathname ? isInText && isToEntry : isInText || isToEntry;
  return isCitation ? link : null;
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
    citation.closest(PAGE).append(card);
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

async function onClick(event) {
  const citation = citationAt(event.target);
  if (isTouch && citation && citation !== current) {
    event.preventDefault();
    event.stopPropagation();
    if (!(await open(citation))) citation.click();
  } else if (!card?.contains(event.target) || event.target.closest("a")) {
    setTimeout(close);
  }
}

// It comes before any handler of the host's, which would follow the link.
addEventListener("click", onClick, { capture: true });

addEventListener("keydown", ({ key }) => {
  isTouch = false;
  if (["Escape", "ArrowLeft", "ArrowRight"].includes(key)) close();
});
addEventListener("popstate", close);
