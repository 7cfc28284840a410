// @ts-check
// In a site that is made for a disk, where nothing can be fetched, each file of data is a script: see site/offline.py.
export const IS_OFFLINE = Boolean(document.currentScript?.hasAttribute("data-offline"));

/**
 * Takes the place of `fetch`.
 * @param {string | URL} address
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
export function fetchAsScript(address, { cache, signal }) {
  const source = new URL(address, location.href);
  source.pathname += ".js";
  source.search = cache === "no-cache" ? String(Date.now()) : "";
  const script = Object.assign(document.createElement("script"), { src: source.href });
  return new Promise((resolve, reject) => {
    script.addEventListener("load", () => resolve(new Response(bytesOf(script.dataset.content ?? ""))));
    script.addEventListener("error", () => reject(new Error(`No file at ${source}`)));
    signal?.addEventListener("abort", () => reject(signal.reason));
    document.head.append(script);
  }).finally(() => script.remove());
}

/** @param {string} base64 */
function bytesOf(base64) {
  const characters = atob(base64);
  return new Uint8Array(characters.length).map((_, place) => characters.charCodeAt(place));
}
