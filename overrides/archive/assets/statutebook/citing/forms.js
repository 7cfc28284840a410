// @ts-check
// A citation in each of its forms.
import { element } from "../dom.js";

/**
 * @typedef {object} Citation
 * @property {string} what
 * @property {string} [by]
 * @property {string} game
 * @property {string | null} [site]
 * @property {number | null} year That of the log's last date.
 * @property {string} link
 * @property {string} path From the archive's root.
 * @property {string} note It has the log's hash.
 */

/** @type {Record<string, string>} */
const TEX_COMMANDS = {
  "\\": "textbackslash",
  "~": "textasciitilde",
  "^": "textasciicircum",
  // BibTeX counts a brace even after a backslash.
  "{": "textbraceleft",
  "}": "textbraceright",
  "<": "textless",
  ">": "textgreater",
  "|": "textbar",
  "§": "S",
};

/** @param {string} text */
const tex = (text) =>
  text.replace(/[\\~^{}<>|§&%$#_]/g, (sign) => (TEX_COMMANDS[sign] ? `\\${TEX_COMMANDS[sign]}{}` : `\\${sign}`));

/** @param {Citation} citation */
export function plainText({ what, by, game, site, year, link, note }) {
  return `${[by, `“${what}”`, game, site, year].filter(Boolean).join(", ")}. ${link} (${note})`;
}

/** @param {Citation} citation */
export function bibtex({ what, by, game, site, year, link, path, note }) {
  const key = path.replace(/^games\/|\.html|%/g, "").replace(/[^\w.-]+/g, ":").replace(/:$/, "");
  const fields = {
    // The inner braces keep a name whole, and a title's capitals as they are.
    author: by && `{${tex(by)}}`,
    title: `{${tex(what)}}`,
    howpublished: tex([game, site].filter(Boolean).join(", ")),
    year,
    url: link,
    note: tex(note),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []));
  return `@misc{${key},\n${lines.join(",\n")}\n}`;
}

/** @param {Citation} citation */
export function embedding({ what, game, link }) {
  return element("iframe", { src: link, title: `${what}, ${game}`, width: "100%", height: "480" }).outerHTML;
}
