// Fetching data, and telling the reader how that is going. The markup is the macro `loading` in parts/controls.jinja.

import { fetchAsScript, IS_OFFLINE } from "./offline.js";

const PATIENCE = 10_000;

/** When any download last made progress. One that is only queued behind others has not stalled. */
let lastProgress = 0;

class Stalled extends Error {}

/** The whole response. It fails, and does not wait for ever, if the host refuses or falls silent. */
export async function download(address, options = {}) {
  const request = new AbortController();
  const progress = () => (lastProgress = performance.now());
  const watch = setInterval(() => performance.now() - lastProgress > PATIENCE && request.abort(), 500);
  progress();
  try {
    const response = await (IS_OFFLINE ? fetchAsScript : fetch)(address, { ...options, signal: request.signal });
    if (!response.ok) throw new Error(`${response.status} for ${address}`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let chunk; (chunk = (await reader.read()).value); progress()) chunks.push(chunk);
    return new Response(new Blob(chunks));
  } catch (error) {
    throw request.signal.aborted ? new Stalled(`No answer for ${address}`) : error;
  } finally {
    clearInterval(watch);
  }
}

/** JSON that the build compressed with zlib, since many hosts do not. */
export async function downloadPacked(address, options) {
  const response = await download(address, options);
  return new Response(response.body.pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * Awaits `fetchData`. If that fails, the site may have been published anew under this tab, so all that
 * was downloaded is forgotten and it is tried once more.
 */
export async function afresh(fetchData, forget) {
  try {
    return await fetchData();
  } catch (error) {
    forget();
    if (error instanceof Stalled) throw error;
    return fetchData();
  }
}

/**
 * Returns `load(fetchData, show)`, which shows the data unless a later load has begun by then.
 * A bare `load()` only calls off the last one.
 * Meanwhile `notice` says that it is loading, or that it failed, with a button that tries again.
 */
export function loader(notice, forget = () => {}) {
  let latest;

  async function load(fetchData = () => {}, show = () => {}) {
    const mine = (latest = { fetchData, show });
    notice.dataset.state = "loading";
    try {
      const data = await afresh(fetchData, forget);
      if (mine !== latest) return;
      notice.dataset.state = "ready";
      show(data);
    } catch (error) {
      console.warn(error);
      if (mine === latest) notice.dataset.state = "failed";
    }
  }

  notice.append(notice.querySelector("template")?.content ?? "");
  notice.dataset.state = "ready";
  notice.classList.toggle("needs-server", location.protocol === "file:" && !IS_OFFLINE);
  notice.querySelector("button").addEventListener("click", () => {
    forget();
    load(latest.fetchData, latest.show);
  });
  return load;
}
