import type { Span } from "../../essay/span.ts";
import { compilePatterns, findByRules, PROPER_NOUN, type Rule, WORD_START } from "../pattern.ts";
import { SURNAME } from "./korean-words.ts";

const { raw } = String;
const FULL_NAME = `(${SURNAME}[가-힣]{2})`;
const INTRODUCTION = "(?=입니다|이?라고 합니다)";
const MY = "(?:제|저의|내|나의)";

const RULES: Rule[] = [
  {
    cue: /이름|성명|본명|별명|지원자|안녕하|라고 합니다|올림|드림|개명|저를/g,
    patterns: compilePatterns(
      raw`(?:${WORD_START}${MY} (?:이름|본명)은|(?<![^\n])(?:성명|이름) ?:|개명 전 이름은) ?['"]?(${SURNAME} ?[가-힣]{1,2}?)['"]?(?=입니다|이며|이고|이[었어]|[였여]|이?라고|예요|이에요|이다|으?로[ ,]|[.,(\n]|$)`,
      `${WORD_START}저는 ${FULL_NAME}(?=이?라고 합니다)(?<![다이])`,
      `${WORD_START}지원자,? ${FULL_NAME}${INTRODUCTION}`,
      `안녕하(?:세요|십니까)[.,!?]? (?:저는 )?${FULL_NAME}${INTRODUCTION}`,
      raw`안녕하(?:세요|십니까)[.,!?]? [^.\n]{1,40}지원(?:한|하는|하게 된) ${FULL_NAME}${INTRODUCTION}`,
      raw`(?<![^\n])(?:지원자 )?${FULL_NAME} (?:올림|드림)\.?(?![^\n])`,
      `(?:영어|영문) ?이름[은인]? ['"]?([A-Z][A-Za-z -]{1,24}[a-z]|[가-힣]{2,5}?(?=['"]?(?:입니다|이?라고|으?로 )))`,
      `([A-Z][a-z]{1,14}(?: [A-Z][a-z]{1,14})?)['"]?이?라는 (?:영어|영문) ?이름`,
      `저를 (?:[^ .]{1,12} ){0,2}['"]?([A-Z][a-z]{1,14})['"]?이?라고 (?:부|불)`,
    ),
    except: /(?:[자들생]|사원|인재|전문가|마케터|신입|이유|때문)$/,
  },
  {
    cue: /\bname|\b(?:Hi|Hello)\b|\bme\b|\bgo by|\bgoes by| as [\u3040-\ud7a3]|egards|incerely/g,
    patterns: compilePatterns(
      raw`\b[Mm]y (?:(?:full|first|last|legal|maiden|birth|given|family|middle|English|Korean|Chinese|Japanese|preferred) )?(?:nick|sur)?name(?: is| was|'s|,)(?: written)? "?(${PROPER_NOUN}|[\u3040-\u9fff가-힣]{2,6})`,
      raw`\b(?:Hi|Hello)(?: \w{1,10})?[,.!]\s{1,2}I(?: am|'m) ((?:[A-Z][a-z]{1,20} ){0,2}[A-Z][a-z-]{1,20})(?=[,.]| and)`,
      raw`\b(?:(?:calls?|called|nicknamed) me|(?:knows?|knew|address(?:e[sd])?|refers? to) me as|I go by) "?(${PROPER_NOUN}|[\u3040-\u9fff가-힣]{2,6})`,
      raw`\bI (?:sign|write|publish|am (?:known|listed|registered))(?: \w{1,12}){0,3} as ([\u3040-\u9fff가-힣]{2,6})`,
      raw`\b(?:spells?|spelled|lists?|shows?|gives?) my name(?: as)? (${PROPER_NOUN})`,
      raw`\b(?:[Rr]egards|[Ss]incerely),?\s{1,4}((?:[A-Z][a-z]{1,20} ){1,2}[A-Z][a-z'-]{1,20})(?![^\n])`,
    ),
    except: /^(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day/,
  },
];

/** Names that the writer gives as their own. They are then masked as known values. */
export const findStatedNames = (text: string): Span[] => findByRules(text, RULES);
