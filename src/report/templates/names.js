// Letters that no accent's removal turns into plain ones.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ŋ: "n", ŧ: "t", ə: "e", þ: "th", ß: "ss", æ: "ae", œ: "oe" };

// A name as it is typed in a hurry: no capitals, accents or apostrophes.
function plainName(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’‘ʼʻ`]/gu, "");
  return bare.replace(/[^\0-\x7f]/g, (letter) => PLAIN[letter] ?? letter);
}

// A test of whether a plain name has every word that was typed, in any order and whatever lies between them.
function nameMatcher(typed) {
  const words = plainName(typed).split(/[^\p{L}\p{N}_]+/u).filter(Boolean);
  return (name) => words.every((word) => name.includes(word));
}
