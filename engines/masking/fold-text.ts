const REPLACEMENTS = new Map(
  Object.entries({
    "-": "‐‑‒–—―−﹣ㅡ\u00ad",
    "'": "‘’ʼ`´",
    '"': "“”",
    " ": "\u2002\u2003\u2007\u2009\u200a\u200b\u200c\u200d\u2060\u3000\ufeff",
    "·": "ㆍ・‧",
    o: "ø",
    O: "Ø",
    l: "ł",
    L: "Ł",
    d: "đ",
    D: "Đ",
    i: "ı",
  }).flatMap(([replacement, characters]) => Array.from(characters, (character) => [character, replacement])),
);

/** Accented Latin letters, typographic punctuation and full-width forms. */
const FOLDABLE = /[`\u00ad´À-ɏʼ\u1e00-\u1eff\u2002-\u2060−\u3000・ㅡㆍ﹣\ufeff！-～]/g;

/** Replaces each variant character by its plain form, one for one, so that patterns need one spelling and offsets are preserved. */
export const foldText = (text: string): string =>
  text.replace(FOLDABLE, (character) => {
    const plain = character.normalize("NFKD").replace(/\p{M}/gu, "");
    return REPLACEMENTS.get(character) ?? (plain.length === 1 ? plain : character);
  });
