/** Detects sentence ends after Latin letters or digits, where a period also occurs in abbreviations and numbers. */

const TITLE = /(?:^|[\s("“])(?:Mr|Mrs|Ms|Dr|Prof|Rev|Mt|St|vs|[Ee]\.g|[Ii]\.e|cf|approx|incl)$/;
const INITIAL = /(?:^|[\s("“])[A-Z]$/;
const ABBREVIATION =
  /(?:^|[\s("“])(?:(?:[a-z]{1,2}\.)+[a-z]{1,2}|etc|inc|ltd|co|corp|jr|sr|dept|univ|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
const NUMBER_LABEL = /(?:^|[\s("“])(?:no|n°|pp?|fig|vol|ver|ch|sec)$/i;
/** Words that start a sentence after an abbreviation. Any other capitalised word may be a name. */
const OPENER =
  /^ *(?:I|We|You|It|They|He|She|The|This|That|These|Those|My|Our|His|Her|Their|A|An|In|As|At|For|If|And|But|So|How|What|Why|Did|There|Then|After|When|While|Since|However|Also|Today|Now)(?![\w.@-])/;
const TITLED_NAME = /^ *(?:Mr|Mrs|Ms|Dr)\. /;
/** A time of day that introduces a sentence, as in "By 9 a.m. I had…". */
const OPENING_TIME = /^\s*(?:At|By|Around|Before|After) [\d:]+ ?[ap]\.m$/i;

export const hasTrailingTitle = (line: string): boolean => line.endsWith(".") && TITLE.test(line.slice(-9, -1));

/** `before` is the sentence so far, or its last few words; `mark` is its punctuation and closing quotes. */
export function isEnglishSentenceEnd(before: string, mark: string, after: string): boolean {
  const opens = OPENER.test(after) || TITLED_NAME.test(after);
  if (!after.startsWith(" "))
    return opens && /^[.!?]$/.test(mark) && /(?:[a-z]{2}|\d)$/.test(before) && !TITLE.test(before);
  if (/^ +[a-z]/.test(after) || (mark.startsWith("...]") && !opens)) return false;
  // Three spaced dots are an ellipsis; a fourth is the period.
  if (/^ (?:\. ?){3}$|^ …$/.test(mark)) return false;
  if (mark !== ".") return true;
  if (TITLE.test(before) || OPENING_TIME.test(before)) return false;
  if (NUMBER_LABEL.test(before) && /^ +\d/.test(after)) return false;
  if (INITIAL.test(before)) return opens || /(?:^| )[a-z]+ I$/.test(before);
  if (ABBREVIATION.test(before)) return opens;
  // Dates such as "2023. 3. 2." and numbered items within a line.
  if (!/\d$/.test(before)) return true;
  if (/^ +(?:\d{1,2}(?!\d)|[~–-])/.test(after) || /(?:^ *|[.:] )\d{1,2}$/.test(before)) return false;
  return !/\d{2}\.\d{1,2}$|\d\.\d+\.\d+$|\d{4}$/.test(before) || !/^ +[가-힣(]/.test(after);
}
