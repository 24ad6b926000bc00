// Compares spellings of a person's name across scripts and word orders.
import { buildInitialSource, buildRomanizationSource } from "../names/romanization.ts";

const MAX_NAME_LENGTH = 200;

/** Lower case, without accents. */
const splitWords = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .match(/[가-힣]+|(?:(?![가-힣])[\p{L}\p{M}])+/gu) ?? [];

const isHangul = (word: string): boolean => /^[가-힣]+$/.test(word);

/** `한가람 (Garam Han)` has two spellings. Each is a list of words. */
function splitSpellings(name: string): string[][] {
  const words = splitWords(name.slice(0, MAX_NAME_LENGTH));
  return [...Map.groupBy(words, (word) => isHangul(word) || (/\p{sc=Han}/u.test(word) && "han")).values()];
}

/** Regular expression sources for the surname, the given name, and the initials of both. */
function buildPatterns(words: string[]): Record<"surname" | "given" | "surnameInitial" | "givenInitials", string> {
  const joined = words.join("");
  if (!isHangul(joined)) {
    const [given = "", ...others] = words;
    const surname = others.at(-1) ?? given;
    return { surname, given, surnameInitial: surname.charAt(0), givenInitials: `${given.charAt(0)}[a-z]?` };
  }
  const syllables = [...joined.slice(0, 6)];
  const surname = syllables.splice(0, syllables.length > 3 ? 2 : 1);
  return {
    surname: surname.map(buildRomanizationSource).join(""),
    given: syllables.map(buildRomanizationSource).join(""),
    surnameInitial: surname.map(buildInitialSource).join(""),
    givenInitials: syllables.map(buildInitialSource).join(""),
  };
}

/** How much of `name` a handle (the local part of an e-mail address, a profile's path) spells. */
export function matchHandles(name: string, handles: string[]): "full" | "partial" | "none" {
  if (!handles.length) return "none";
  const letters = handles.map((handle) => splitWords(handle).join("")).join("\n");
  const matches = splitSpellings(name).map((words) => {
    const { surname, given, surnameInitial, givenInitials } = buildPatterns(words);
    const test = (source: string): boolean => new RegExp(source, "m").test(letters);
    if (words.length === 1 && !isHangul(given + surname) && given === surname) return test(`^${given}$`) && "partial";
    if (
      test(`${given}.{0,12}${surname}|${surname}.?${given}|^${givenInitials}${surname}$|^${surname}${givenInitials}$`)
    )
      return "full";
    const initials = `^(?:${givenInitials}${surnameInitial}|${surnameInitial}${givenInitials})$`;
    return test(`${initials}|^(?:${surnameInitial})?${given}.?$|^${surname}$|^${givenInitials}$`) && "partial";
  });
  return matches.includes("full") ? "full" : matches.includes("partial") ? "partial" : "none";
}

/** Whether two names can be one person's, allowing for script, word order, spacing, initials and middle names. */
export const isSameName = (first: string, second: string): boolean =>
  splitSpellings(first).some((left) => splitSpellings(second).some((right) => isSameSpelling(left, right)));

function isSameSpelling(left: string[], right: string[]): boolean {
  const [isLeftHangul, isRightHangul] = [isHangul(left.join("")), isHangul(right.join(""))];
  if (isLeftHangul !== isRightHangul) return isLeftHangul ? isRomanization(left, right) : isRomanization(right, left);
  if (listRotations(left).includes(right.join("")) || listRotations(right).includes(left.join(""))) return true;
  if (isLeftHangul) return false;
  const [shorter = [], longer = []] = [left, right].sort((a, b) => a.length - b.length);
  const isAbbreviation = (a: string, b: string): boolean => a.length === 1 && b.startsWith(a);
  return (
    shorter.some((word) => word.length > 1 && longer.includes(word)) &&
    shorter.every((word) =>
      longer.some((other) => word === other || isAbbreviation(word, other) || isAbbreviation(other, word)),
    ) &&
    longer.filter((other) => shorter.some((word) => word.charAt(0) === other.charAt(0))).length >= shorter.length
  );
}

const listRotations = (words: string[]): string[] =>
  words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join(""));

/** One further word is allowed, for an English given name. */
function isRomanization(hangul: string[], latin: string[]): boolean {
  const { surname, given } = buildPatterns(hangul);
  const pattern = new RegExp(`^(?:${surname}${given}|${given}${surname})$`);
  return [latin, ...latin.map((_, index) => latin.toSpliced(index, 1))].some((words) => pattern.test(words.join("")));
}
