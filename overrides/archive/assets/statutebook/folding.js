// Setting aside what readers overlook in a word, as text/folding.py does.

const OVERLOOKED =
  /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]/g;
const PLAIN_LETTERS = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ß: "ss", ı: "i", ς: "σ" };
const UNUSUAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

export function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(OVERLOOKED, "");
  return bare.replace(UNUSUAL_LETTER, (letter) => PLAIN_LETTERS[letter]).normalize("NFC");
}
