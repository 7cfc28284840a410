// @ts-check
// The panel that offers a citation. Its markup and the game's particulars come from pages/game/citation.py.
import { element } from "../dom.js";
import { afresh, downloadPacked } from "../loading.js";
import { say } from "../words.js";
import { bibtex, embedding, plainText } from "./forms.js";

/** @typedef {{game: string, year: number | null, note: string, archive: string, panel: string}} Edition */

/**
 * @param {HTMLElement} button
 * @param {Element} menu The game's, whose first link leads into its folder.
 */
export async function showCitation(button, menu) {
  if (button.ariaBusy) return;
  const folder = new URL(".", menu.querySelector("a")?.href);
  const fetchEdition = () => downloadPacked(new URL("citation.bin", folder), { cache: "no-cache" });
  button.ariaBusy = "true";
  try {
    const panel = filledPanel(await afresh(fetchEdition, () => {}), button, folder);
    button.textContent = say(menu, "cite");
    menu.after(panel);
    panel.addEventListener("close", () => panel.remove());
    panel.showModal();
  } catch (error) {
    console.warn(error);
    button.textContent = say(menu, "cite-failed");
  } finally {
    button.ariaBusy = null;
  }
}

/**
 * @param {Edition} edition
 * @param {HTMLElement} button
 * @param {URL} folder
 */
function filledPanel(edition, button, folder) {
  const panel = /** @type {HTMLDialogElement} */ (element("div", { innerHTML: edition.panel }).firstElementChild);
  const { what, by, address, isPage } = subjectOf(button, panel);
  const root = new URL("../..", folder).href;
  const path = address.href.slice(root.length);
  // A path on the reader's own disk would tell others nothing, and might tell them too much.
  const link = edition.archive || location.protocol === "file:" ? edition.archive + path : address.href;
  const site = document.querySelector('meta[property="og:site_name"]')?.getAttribute("content");
  const citation = { ...edition, what, by, link, path, site };
  /** @type {Record<string, string | false>} */
  const forms = { link, text: plainText(citation), bibtex: bibtex(citation), embed: isPage && embedding(citation) };
  for (const field of panel.querySelectorAll("[data-form]")) {
    const [text, box] = [forms[field.getAttribute("data-form") ?? ""], field.querySelector("pre")];
    if (!(text && box)) {
      field.remove();
      continue;
    }
    box.textContent = text;
    field.querySelector("button")?.addEventListener("click", () => copy(box, panel));
  }
  return panel;
}

/**
 * What the button stands in. A speech is known by its markup, since an archive has too many to describe each.
 * @param {HTMLElement} button
 * @param {HTMLElement} panel It has the words.
 */
function subjectOf(button, panel) {
  const holder = /** @type {HTMLElement} */ (button.closest("[data-cite], .said, .event"));
  const { cite, by, address: stated } = holder.dataset;
  const place = holder.closest(".kicker, .said, .event");
  // The first part of a transcript leads on to any event, however the parts are cut later.
  const page = stated ?? location.pathname.replace(/\/transcript-\d+(?=\.html$|\/$|$)/, "/transcript");
  const address = new URL(page + (place ? `#${place.id}` : ""), location.href);
  if (!place) return { what: cite ?? "", by, address, isPage: Boolean(stated) };
  const kind = holder.querySelector(":scope > p:first-child .choice:is(.aye, .nay, .abstain, .overturn, .uphold)")
    ? "ballot"
    : holder.matches(".said:not(.reasoning, .tool), .is-speech")
      ? "speech"
      : "event";
  const heading = holder.closest(".transcript section")?.querySelector("h2 a") ?? document.querySelector("h1");
  const what = `${cite ?? `${say(panel, kind)} ${place.id}`} (${heading?.textContent?.trim()})`;
  const name = holder.querySelector(":scope > p:first-child :is(strong, b)")?.textContent;
  return { what, by: by ?? name ?? undefined, address, isPage: false };
}

/**
 * A page that is not served securely may not use the clipboard, so the text is selected too.
 * @param {HTMLElement} box
 * @param {HTMLElement} panel
 */
async function copy(box, panel) {
  getSelection()?.selectAllChildren(box);
  const isCopied = await navigator.clipboard?.writeText(box.textContent ?? "").then(
    () => true,
    () => false,
  );
  panel.querySelector("[role=status]")?.replaceChildren(say(panel, isCopied ? "copied" : "selected"));
}
