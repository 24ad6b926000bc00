import type { Span } from "../../essay/span.ts";
import { compilePatterns, findByRules, type Rule } from "../pattern.ts";

const { raw } = String;
const LOCAL = raw`(?<![\w.+'-])[\w.+'-]{1,64}`;
const LABEL = raw`[A-Za-z\d-]{1,63}`;
const AT = raw`(?:\s?@\s?| ?[[({<](?:at|AT|골뱅이)[\])}>] ?| ?골뱅이 ?| [앳엣] )`;
const DOT = raw`(?:\s?\.\s?| ?[[({<](?:dot|DOT|점|닷)[\])}>] ?| (?:dot|DOT) | ?[점쩜닷] ?)`;
/** Where an address has spaces or line breaks, only a well-known top-level domain distinguishes it from prose. */
const ENDING = raw`(?:c\s?o\s?m|n\s?e\s?t|o\s?r\s?g|edu|gov|kr|io|uk|de|ca|co(?![ .])|dev)\b`;
/** The first part of an address that a narrow cell wrapped: it ends in punctuation, or fills its cell. */
const WRAPPED_START = raw`(?:(?<![\w.+-])[\w.+-]{1,40}[_-]\s|(?<![\w.+-])[a-z\d]{1,20}[._][a-z\d._]{1,30}\s|(?<![\w.+-])[a-z\d]{1,20}\.\n|(?<=(?:^|\n|[:|] ))[a-z][a-z\d]{1,30}\.?\n)?`;

const RULES: Rule[] = [
  {
    cue: /@|[[({<](?:at|AT)|골뱅이| [앳엣] /g,
    patterns: compilePatterns(
      // The last label is letters: "react@18.2.0" is a version.
      raw`(${WRAPPED_START}${LOCAL}@(?:${LABEL}\.){1,8}[A-Za-z]{2,24}(?:\n[a-z]{1,2}(?![^\n]))?)`,
      raw`(${WRAPPED_START}${LOCAL}${AT}${LABEL}(?:\s[a-z\d-]{1,20})?(?:${DOT}${LABEL}){0,3}?${DOT}(?:${ENDING}|[컴넷])(?:\.[a-z]{2}\b)?)`,
      `(${LOCAL}${AT}(?:네이버|지메일|다음|한메일|네이트|카카오|gmail|naver|hanmail|outlook|hotmail|yahoo)(?: ?(?:닷컴|점 ?컴))?)`,
    ),
  },
  {
    cue: / (?:at|AT) /g,
    patterns: compilePatterns(
      raw`(${LOCAL}(?: (?:dot|underscore|dash) \w{1,30}){0,3} (?:at|AT) (?:(?:${LABEL} (?:dot|DOT) ){1,3}[a-z]{2,4}\b|(?:gmail|outlook|hotmail|yahoo|naver|icloud)\.com))`,
    ),
  },
];

export const findEmails = (text: string): Span[] => findByRules(text, RULES);
