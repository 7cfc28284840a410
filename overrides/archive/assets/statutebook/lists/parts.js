// A long list is published in parts. To filter or sort it as a whole, the other parts are brought into this one.
import { download } from "../loading.js";

const gathered = new WeakSet();

/** Adds the items of the other parts, in order. They are styled to show only while the list is filtered or sorted. */
export async function gatherParts(page, selector) {
  const links = [...page.querySelectorAll("nav.parts a")];
  if (!links.length || gathered.has(page)) return;
  const here = links.findIndex((link) => link.closest("[aria-current]"));
  const parts = await Promise.all(links.map((link, place) => (place === here ? [] : itemsAt(link.href, selector))));
  if (gathered.has(page)) return;
  gathered.add(page);
  for (const item of parts.slice(0, here).flat().reverse()) adopt(item, page.querySelector(selector), "before");
  let last = [...page.querySelectorAll(selector)].at(-1);
  for (const item of parts.slice(here).flat()) last = adopt(item, last, "after");
}

async function itemsAt(address, selector) {
  const part = new DOMParser().parseFromString(
    await (await download(address, { cache: "no-cache" })).text(),
    "text/html",
  );
  const page = part.querySelector(".sb-page").parentElement;
  for (const link of page.querySelectorAll("a[href]"))
    link.setAttribute("href", new URL(link.getAttribute("href"), address));
  return [...page.querySelectorAll(selector)];
}

/** Puts an item beside its neighbour. If it belongs to another group, that group's heading comes with it. */
function adopt(item, neighbour, side) {
  const [group, neighbours] = [item, neighbour].map((each) => each.closest("[data-group]"));
  item.classList.add("elsewhere");
  if (group?.id === neighbours?.id) {
    neighbour[side](item);
  } else {
    const copy = group.cloneNode();
    copy.classList.add("elsewhere");
    copy.append(group.firstElementChild.cloneNode(true), item);
    neighbours[side](copy);
  }
  return item;
}
