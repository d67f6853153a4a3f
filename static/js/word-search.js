// Finds the texts that answer a query, whatever form of a word or everyday name for a thing it uses.

const language = document.documentElement.lang;
const LIGATURES = { ß: "ss", œ: "oe", æ: "ae" };
// An apostrophe is inside a word in English, and between two in French. A soft hyphen splits nothing.
const SILENT = language === "en" ? /[\p{M}’']/gu : /[\p{M}\u00ad]/gu;

const wordsOf = (text) => text.toLocaleLowerCase().normalize("NFKD").replace(SILENT, "")
  .replace(/[ßœæ]/g, (letter) => LIGATURES[letter]).match(/[\p{L}\p{N}]+/gu) ?? [];

/** English endings only. Other languages match by how a word begins, and by their synonyms. */
const stem = (word) => word
  .replace(/(..)ie[sd]$/, "$1y")
  .replace(/(..[^s])s$/, "$1")
  .replace(/(...)(ing|ed|ly|cy|ment)$/, "$1")
  .replace(/(...)e$/, "$1")
  .replace(/(..)(\p{L})\2$/u, "$1$2");

/** `synonyms` are lines of words that mean the same, and `fillers` the words that say nothing. */
export function searcher(synonyms, fillers) {
  const groups = synonyms.map((line) => wordsOf(line).map(stem));
  const ignored = new Set(wordsOf(fillers));

  function hasWord(words, wanted) {
    const stems = new Set([stem(wanted), ...groups.filter((group) => group.includes(stem(wanted))).flat()]);
    // Some scripts put no spaces between words, and German puts none inside its long ones.
    const isSpaced = /^[\p{Cased}\p{N}]/u.test(wanted) && !(language === "de" && wanted.length > 4);
    return words.some((word) => stems.has(stem(word)) || (isSpaced ? word.startsWith(wanted) : word.includes(wanted)));
  }

  /** Gives a function that counts the query's words in a text, or null for an empty query. */
  return (query) => {
    const typed = wordsOf(query);
    const telling = typed.filter((word) => !ignored.has(word));
    const wanted = telling.length ? telling : typed;
    if (!wanted.length) return null;
    return (text) => {
      const words = [...new Set(wordsOf(text))];
      return wanted.filter((word) => hasWord(words, word)).length;
    };
  };
}
