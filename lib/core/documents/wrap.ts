/** What the words on either side of a line break tell about it. */

/** Unicode noncharacters that mark wraps until `resolveWraps` has the whole document to judge them by. */
export const WRAP = {
  /** The line ends in a space character. */
  spaced: "\ufdd0",
  /** Another syllable would have fitted on the line. */
  loose: "\ufdd1",
  /** The line is full. */
  tight: "\ufdd2",
  /** One token fills the line of a narrow cell. */
  overflow: "\ufdd3",
};
export const WRAP_MARKER = /[\ufdd0-\ufdd3]/g;

/** No Korean word starts like this. */
const TAIL =
  /^(?:[습니]니?다|[했였었았됐겠]|[합됩입]니다|(?:[을를은는의에와과로가도다며고서된될인음함됨]|으로|에서|에게|[으하이되]며|하[고여는기게]|되[어는고]|까지|부터)(?![가-힣]))/;
const COUNTER =
  /^(?:[년월개명건억만천원배회위차일세살호층동급점]|개월|학년|학기|년간|년차|년생|[만천억]원|시간)(?:[을를은는이가의에과와로]|으로)?(?![가-힣])/;
/** Syllables that end far more words than they continue. */
const WORD_END =
  /(?:[가-힣][을를은는의와과에로며고여서한된할던게]|[가-힣]{2}[이가도]|(?<![가-힣])[및등중후수것]|학교|[가-힣]{2}[시구군])$/;
const CONNECTIVE = /(?:[가-힣](?:[을를은는와에며]|으로|에서|하고|하여|지만)|위해|통해|대한|위한| 및|,)$/;
const ENGLISH_OPEN = /(?:,| (?:an?|the|and|or|of|to|for|with|in|on|at|by|from|as|that))$/;
/** The last word of an organisation's name. */
const NAME_TAIL = /^(?:University|College|Institute|(?:High )?School|Academy|Inc\.?|Ltd\.?|LLC)(?:$|,)/;
const ENGLISH_SUFFIX = /^(?:[b-z]|e[dnrs]|ers|al|ly|ty|ry|cs|n[gt]|[a-z]{0,3}(?:ing|ion|ent|ity|ics|nce)s?)(?![a-z])/;
/** A hyphen at a wrap, which a typesetter may have added. */
const HYPHENATED = /(?<![\w-])([A-Za-z][a-z]{1,30})-[\ufdd1-\ufdd3]([a-z]{2,30})(?![\w@-])/g;
const LINK = /^(?:https?:|www\.|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/)/i;
const COMMON_DOMAIN = /\.(?:com|net|org|edu|gov|kr|io|dev|me|uk|de|fr|jp|ca|au)$/i;
/** Each is a whole value in a form: a relative, a gender, a level, a unit. */
const ONE_SYLLABLE_VALUES = /^[부모형제매자녀처남여상중하유무년월일시분]+$/;
const CONTEXT_LENGTH = 200;

export const hasUnfinishedSentence = (line: string, next: string): boolean =>
  CONNECTIVE.test(line) ||
  ENGLISH_OPEN.test(line) ||
  (/ [가-힣]$/.test(line) && CONNECTIVE.test(next)) ||
  (NAME_TAIL.test(next) && /[a-z]$/.test(line)) ||
  (/^[a-z]+(?![\w@:/]|\.\w)/.test(next) && /[A-Za-z\d%-]$/.test(line)) ||
  (/[가-힣]$/.test(line) && (TAIL.test(next) || /다\.(?: |$)/.test(next)));

/** Whether `next` starts with a Korean particle, ending or counter that belongs to the last word of `line`. */
export const hasSuffix = (line: string, next: string): boolean =>
  (/[\p{L}\d%)]$/u.test(line) && TAIL.test(next)) || (/\d$/.test(line) && COUNTER.test(next));

/** Whether `parts` are the syllables of one word, spread across a cell or stacked in it: `성`, `명`. */
export const isSpreadWord = (parts: string[]): boolean =>
  parts.length > 1 && parts.every((part) => /^[가-힣]$/.test(part)) && !ONE_SYLLABLE_VALUES.test(parts.join(""));

/**
 * The separator that rejoins an e-mail address, link, number or date range that was split between `line` and `next`,
 * or undefined if there is none. `isFull` says that `line` has no room for another character.
 */
export function findTokenSeparator(line: string, next: string, isFull: boolean): string | undefined {
  const head = line.slice(-CONTEXT_LENGTH).split(" ").at(-1) as string;
  const tail = next.slice(0, CONTEXT_LENGTH).split(" ", 1)[0] as string;
  if (/\d\.? ?[~–]$/.test(line) && /^(?:\d{2,4}[./년]|\d{4}$|현재|재직|present)/i.test(next)) return " ";
  if (/\d\.?$/.test(line) && /^~ ?(?:\d|현재)/.test(next)) return " ";
  if (/\d-$/.test(head) && /^\d/.test(tail)) return "";
  if (!/^[\w@./%?=&#~+-][!-~]*$/.test(tail) || !/\w/.test(tail) || /^https?:/.test(tail)) return undefined;
  const fillsCell = isFull && head === line;
  const isSplit = /\w@/.test(head)
    ? isEmailDomainContinued(head, tail)
    : LINK.test(head)
      ? isLinkContinued(head, tail, isFull && tail === next)
      : isMailboxContinued(head, tail, fillsCell) ||
        (fillsCell && LINK.test(head + tail) && !LINK.test(tail)) ||
        (isFull && /^\+?\d{2,6}-[\d-]+$/.test(head) && /^(?:\d{1,3}|\d*-\d{4})$/.test(next));
  return isSplit ? "" : undefined;
}

/** `head` has the `@`. */
function isEmailDomainContinued(head: string, tail: string): boolean {
  if (tail.includes("@") || LINK.test(tail) || !/@[\w.-]*$/.test(head)) return false;
  const isComplete = COMMON_DOMAIN.test(head.replace(/\.$/, ""));
  return (!isComplete || tail.startsWith(".")) && COMMON_DOMAIN.test(head + tail.replace(/[,;.)]$/, ""));
}

/** `tail` has the `@`. */
function isMailboxContinued(head: string, tail: string, fillsCell: boolean): boolean {
  const isMailbox = /^[a-z\d][\w.+-]*$/.test(head) && !/^(?:e-?mail|[\d.-]+)$/.test(head);
  return isMailbox && /^[\w.+-]*@[\w-]/.test(tail) && (fillsCell || /[-_]$/.test(head) || tail.startsWith("@"));
}

function isLinkContinued(head: string, tail: string, isForcedBreak: boolean): boolean {
  const address = head.replace(/^(?:https?:\/*)?(?:www\.)?/, "");
  if (!address) return true;
  const hasWholeHost = address.includes("/") || COMMON_DOMAIN.test(address);
  if (tail.includes("@") || (hasWholeHost && LINK.test(tail))) return false;
  return /[-_=?&]$/.test(head) || (isForcedBreak && /^[a-z\d/._-]/.test(tail));
}

/** Replaces each `WRAP` marker with a space, or with nothing where the break fell inside a word. */
export function resolveWraps(text: string): string {
  const countMatches = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const wrapCount = countMatches(WRAP_MARKER);
  // Where another syllable would often have fitted, the writer's program keeps words whole.
  const keepsWords = countMatches(/[가-힣]\ufdd1/g) * 4 > wrapCount;
  const recordsSpaces = countMatches(/\ufdd0/g) * 4 > wrapCount;
  const dehyphenated = text.replace(HYPHENATED, (whole, head: string, tail: string) =>
    ENGLISH_SUFFIX.test(tail) || text.includes(head + tail) ? head + tail : whole,
  );
  return dehyphenated.replace(WRAP_MARKER, (marker, index: number) => {
    if (marker === WRAP.spaced) return " ";
    const line = dehyphenated.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const next = dehyphenated.slice(index + 1, index + CONTEXT_LENGTH);
    if (/\p{L}[-/]$/u.test(line)) return "";
    if (hasSuffix(line, next)) return "";
    if (marker === WRAP.overflow && /[a-z]$/.test(line) && ENGLISH_SUFFIX.test(next)) return "";
    if (marker === WRAP.loose && (keepsWords || recordsSpaces)) return " ";
    if (marker === WRAP.tight && keepsWords) return " ";
    return isKoreanWordSplit(line, next, text, recordsSpaces) ? "" : " ";
  });
}

/** Unless the file `recordsSpaces` at line ends, this is a judgement from the words and from the rest of `document`. */
function isKoreanWordSplit(line: string, next: string, document: string, recordsSpaces: boolean): boolean {
  const [end, start] = [/[가-힣]{1,2}$/.exec(line)?.[0], /^[가-힣]{1,2}/.exec(next)?.[0]];
  if (
    !end ||
    !start ||
    /^[및등](?![가-힣])/.test(next) ||
    /(?<![가-힣])[및등]$/.test(line) ||
    document.includes(`${end} ${start}`)
  )
    return false;
  return recordsSpaces || document.includes(end + start) || !WORD_END.test(line);
}
