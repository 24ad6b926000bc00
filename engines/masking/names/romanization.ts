// Regular expression sources for the ways in which Koreans spell their names in Latin letters.
import { splitWords } from "../pattern.ts";

// In Unicode's order of jamo: Revised Romanization first, then McCune-Reischauer and passport habits.
const INITIALS = "g|k kk|gg n d|t tt|dd r|l m b|p pp|bb sh?  ss? _ j|ch|z jj ch k t p h".split(/ +/);
const VOWELS =
  splitWords(`ah? ae|ai|e yah? yae eo|uh?|ou?|oo ae|e|eh yeo|you?|yu|eo|u ye|yae|ae|e oh? wh?a|oa wae oe|oi|we yo
  u|oo|woo|wu wo|weo we wi|ui|wee yu|yoo|you|u|oo eu|u|ue ui|ee|i|eui|e i|ee|y|yi`);
const FINALS = "_ k|g|c?k k k n n n t l|r l m l l l l l m p|b p t t ng t t k t p _".split(" ");

const IRREGULAR_SPELLINGS: Record<string, string> = {
  이: "lee|rhee|ri|li",
  박: "park",
  임: "lim|rim",
  노: "roh?",
  유: "ryu|ryoo",
  류: "yoo|yu",
  나: "ra",
  오: "o",
  최: "choi|choe",
  허: "hur|huh|her",
  서: "suh",
  백: "paik",
  화: "wha",
  휘: "whee|hwi",
};

const toGroup = (options = "_"): string => (options === "_" ? "" : `(?:${options})`);

function buildSyllableSource(syllable: string): string {
  const index = syllable.charCodeAt(0) - 0xac00;
  const regular = [INITIALS[Math.floor(index / 588)], VOWELS[Math.floor(index / 28) % 21], FINALS[index % 28]];
  return toGroup([regular.map(toGroup).join(""), IRREGULAR_SPELLINGS[syllable]].filter(Boolean).join("|"));
}

/** Matches any usual spelling of `hangul`, in lower case, with or without a hyphen or a space between syllables. */
export const buildRomanizationSource = (hangul: string): string =>
  Array.from(hangul, buildSyllableSource).join("[- ]?");

/** Matches the opening letters of `syllable` in an abbreviation, such as "dy" for 도윤. */
export const buildInitialSource = (syllable: string): string =>
  toGroup(INITIALS[Math.floor((syllable.charCodeAt(0) - 0xac00) / 588)]) || "[aeiouwyl]";
