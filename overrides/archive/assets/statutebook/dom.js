// Small helpers. Strings always become text nodes, never markup.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const badge = (label, kind = label) =>
  element("span", { className: `badge ${kind.replaceAll(" ", "-")}` }, label);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const parameters = () => new URLSearchParams(location.search);

/** Keeps the address a permalink. Empty values are left out. */
export function remember(values, { push = false } = {}) {
  const address = new URL(location);
  address.search = new URLSearchParams(Object.entries(values).filter(([, value]) => value !== ""));
  if (address.href !== location.href) history[push ? "pushState" : "replaceState"](null, "", address);
}

export async function download(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response;
}
