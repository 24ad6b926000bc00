import { findSpans, type Span } from "../../essay/span.ts";
import { getContext, MONTH } from "../pattern.ts";
import { COMPANY_NAMES, NICKNAMES, PLACE_NAMES, TECHNOLOGY_NAMES, WORD_NAMES } from "./latin-words.ts";

const { raw } = String;
const PARTICLE = /^(?:de|da|di|del|dos|du|la|le|van|von|der|den|bin|binti|al|el|jr|sr|ii|iii|mr|mrs|ms|dr|phd|mc|o)$/;
/** Hangul and Han characters may follow a name with no space, so they are not word characters here. */
const LETTER = raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]`;
const GAP = raw`(?:[\s,_'-]{0,3}|\.|(?<=\b\p{L})\. | \| | (?:\p{L}\.?|[("]\p{L}{2,12}[)"]) )`;

const MIN_SHORT_FORM_LENGTH = 3;
const NEXT_NAME_PART = /^ [A-Z][a-z]{1,20}(?=[,.)]| [a-z]{2})/;

/** Finds a name in any script that puts spaces between words. `text` and `name` are folded. */
export function findSpacedName(text: string, name: string): Span[] {
  const parts = name.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const words = parts.filter((part) => part.length > 1 && !PARTICLE.test(part));
  // "Seo-yeon" is also written as one word, and "Seoyeon" as two.
  const joined = parts.slice(1).map((part, index) => `${parts[index]}[-' ]?${part}`);
  const nicknames = words.flatMap((word) => NICKNAMES.get(word) ?? []);
  if (!words.length) return parts.length > 1 ? findWords(text, parts.join(GAP)) : [];
  // Compiling costs more than searching, and most answers contain no part of the name.
  const letterSpaced = words.map((word) => [...word].join(" "));
  const unhyphenated = text.toLowerCase().replaceAll("-", "");
  if (
    ![...words.map((word) => word.slice(0, MIN_SHORT_FORM_LENGTH)), ...nicknames, ...letterSpaced].some((word) =>
      unhyphenated.includes(word),
    )
  )
    return [];

  const whole = parts.length > 1 ? findWords(text, buildWholeNameSource(parts, words, nicknames)) : [];
  const singleWords = findWords(
    text,
    [...joined, ...words.map((word) => [...word].join("-?")), ...nicknames].join("|"),
  ).filter((span) => isUsedAsName(text, span));
  // A capitalised word after the name is part of it: a middle name, an earlier surname or another spelling.
  const extended = singleWords.map(([start, end]): Span => {
    const isWord = isAmbiguous(text.slice(start, end).toLowerCase());
    return [start, end + (isWord ? 0 : (NEXT_NAME_PART.exec(text.slice(end, end + 30))?.[0].length ?? 0))];
  });
  const shortened = findShortForms(text, words[0] ?? "");
  const spacedOut = letterSpaced.filter((word) => word.length > 4).join("|");
  return [
    ...whole,
    ...extended,
    ...shortened,
    ...(spacedOut ? findWords(text, spacedOut) : []),
    ...findHandles(text, words),
  ];
}

const findWords = (text: string, source: string): Span[] =>
  findSpans(text, new RegExp(`(?<!${LETTER})(?:${source})(?!${LETTER})`, "giu"));

function buildWholeNameSource(parts: string[], words: string[], nicknames: string[]): string {
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const orders = [parts, [...parts.slice(1), ...parts.slice(0, 1)], [...parts.slice(-1), ...parts.slice(0, -1)]];
  if (words.length > 1) orders.push([`(?:${[first, ...nicknames].join("|")})`, last]);
  // A table may give the surname first.
  const withInitial = [
    [first, last],
    [last, first],
  ]
    .map(([word = "", other = ""]) => raw`${other.charAt(0)}\. ?${word}|${word},? ${other.charAt(0)}\.`)
    .join("|");
  return [...orders.map((order) => order.join(GAP)), withInitial, [...parts.join("")].join(" {1,3}")].join("|");
}

/** The start of the given name, used as a name: "Thandi" for Thandiwe. */
function findShortForms(text: string, given: string): Span[] {
  if (given.length <= MIN_SHORT_FORM_LENGTH + 1) return [];
  return findWords(text, `${given.slice(0, MIN_SHORT_FORM_LENGTH)}[a-z]{0,8}`).filter((span) => {
    const word = text.slice(...span);
    const stem = word.toLowerCase().replace(/(?:ie|y)$/, "");
    const { before } = getContext(text, span);
    // Three letters are too often a word or a month, so they need an introduction.
    const isNamePosition = word.length > MIN_SHORT_FORM_LENGTH ? /[a-z,] "?$/.test(before) : INTRODUCED.test(before);
    return /^[A-Z][a-z]/.test(word) && given.startsWith(stem) && isNamePosition && isUsedAsName(text, span);
  });
}

/** A user name or a file name that is built from the name, such as `nwhitlock94` or `whitlock_cv`. */
function findHandles(text: string, words: string[]): Span[] {
  const distinctiveWords = words.filter((word) => /^[a-z]{4,}$/.test(word) && !isAmbiguous(word));
  const [initial = "", last = ""] = [words[0]?.charAt(0), words.at(-1)];
  if (!distinctiveWords.length) return [];
  const word = `(?:${distinctiveWords.join("|")})`;
  const withInitial = distinctiveWords.includes(last) && last.length > 4 ? `|${initial}[._]?${last}` : "";
  return findWords(
    text,
    raw`[a-z]{0,2}${word}_?\d{1,8}|${word}_\w{1,20}|\w{1,20}_${word}|(?<=[#@])[a-z]{1,12}${word}[a-z]{0,12}|(?<=[#@])${word}[a-z]{1,12}${withInitial}`,
  );
}

const IS_MONTH = new RegExp(`^${MONTH}$`, "i");
export const isAmbiguous = (word: string): boolean =>
  IS_MONTH.test(word) || [WORD_NAMES, PLACE_NAMES, TECHNOLOGY_NAMES].some((names) => names.has(word));

const INTRODUCED =
  /(?:\b(?:Mr|Mrs|Ms|Miss|Dr|Prof)\.?|\b(?:name(?: is|'s|:)|I am|I'm|calls? me|called me|me as|go by|goes by|[Aa]sk(?:ed)?(?: for)?|[Hh]i|[Hh]ello|[Dd]ear|[Tt]hanks|regards|[Ss]incerely),?) "?$/;
const DATE_BEFORE =
  /(?:\b(?:in|of|by|since|until|till|from|to|last|this|next|early|late|mid|during|through|every|each|between|before|after|on)|\d(?:st|nd|rd|th)?)[ -]$|\d ?[-~] ?$/i;
const DATE_AFTER = new RegExp(raw`^(?:[ ,.'/-]{1,2}\d| ?(?:[-~/,]|to|and|through) ?${MONTH}\b| (?:I|we) )`);
const MONTH_BEFORE = new RegExp(`${MONTH}(?:,| and| or| ?-) ?$`);
const TECHNOLOGY_CONTEXT =
  /\b(?:rails|python|java(?:script)?|typescript|sql|go|php|matlab|docker|react|git(?:hub|lab)?|aws|ci|c\+\+|languages?|code(?:base)?|program\w*|scripts?|gems?|framework|api|app(?:lication)?s?|services?|pipelines?|back-?end|stack|skills|developer|engineer|librar\w+|database|cluster|servers?|ios|wrote|written|rewrote|built|using|learn\w*|port\w+|migrat\w+|deploy\w*|\d\.\d)(?![a-z])|개발|언어/i;
const PREDICATE =
  /^(?:'s|[,:!]| (?:(?:is|was)(?! not| what| our| when| the (?:only|key|busiest))|has|had|and I|said|led|ran|made|took|gave|got|did|knows|shows|[a-z]{2,}ed)\b|\.?$| \|)/;

/** Whether one word of the name, found alone at `span`, refers to the applicant. */
function isUsedAsName(text: string, span: Span): boolean {
  const written = text.slice(...span);
  const word = written.toLowerCase();
  // In lower case, a short name or an agent noun such as "weaver" is more likely a word.
  const isLowerCase = written.charAt(0) !== written.charAt(0).toUpperCase();
  if (isLowerCase) return word.length > 4 && !isAmbiguous(word) && !/(?:er|ing|ed|ly|man|s)$|-/.test(word);
  if (written.length < 4 && written !== word && written === written.toUpperCase()) return false;
  const { before, after } = getContext(text, span);
  if (!isAmbiguous(word) || INTRODUCED.test(before)) return true;
  if (/^(?:an|so|no|do|go|he|oh)$/.test(word)) return false;
  if (IS_MONTH.test(word) && (DATE_BEFORE.test(before) || DATE_AFTER.test(after) || MONTH_BEFORE.test(before)))
    return false;
  if (PLACE_NAMES.has(word) && /(?:\b(?:in|to|from|across|near|of|at|the|our)|[a-z],) $/i.test(before)) return false;
  if (COMPANY_NAMES.has(word) && /\b(?:at|to|for|from|with|joined) $/.test(before)) return false;
  if (TECHNOLOGY_NAMES.has(word) && !/^(?:'s| (?:said|led|is an?|was an?))/.test(after)) {
    if (TECHNOLOGY_CONTEXT.test(before + after) || /\b(?:in|with) $/.test(before)) return false;
  }
  // A word of a longer proper noun, as in "Morgan Stanley" or "Six Sigma Green Belt".
  if (/^(?: &)? (?!I\b)[A-Z][a-z]/.test(after) || /[a-z,] (?:[A-Z][A-Za-z.]{1,20} ){1,3}(?:& )?$/.test(before))
    return false;
  const opensSentence = /(?:^|[.!?:•*-] )["(]?$/.test(before);
  return !opensSentence || PREDICATE.test(after);
}
