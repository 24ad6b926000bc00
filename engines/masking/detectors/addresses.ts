import type { Span } from "../../essay/span.ts";
import { buildAlternation, compilePatterns, findByRules, PROPER_NOUN, type Rule, WORD_START } from "../pattern.ts";
import { KOREAN_PLACE, US_STATE } from "./places.ts";

const { raw } = String;
const DISTRICT = raw`(?:${KOREAN_PLACE}|[가-힣]{1,4}[시군구])(?: [가-힣\d]{1,5}[시군구읍면동]){0,3}`;
const NOT_A_QUANTITY = raw`(?![\d%.,]\d|[\d%]| ?(?:[명개건년월일회배위점분초주차등원억만천백곳대권장종세살]|시간|가지|퍼센트|단계|[A-Za-z]{2})(?!에|입니))`;
const HOUSE_NUMBER = raw`\d{1,4}(?:-\d{1,4})?(?:번지)?${NOT_A_QUANTITY}`;
const ROAD = raw`[가-힣A-Za-z\d]{1,10}(?<!으)(?:로|길)(?: ?\d{1,4}[번가-하]?길)? ?${HOUSE_NUMBER}`;
const LOT = raw`[가-힣\d]{1,6}[동리가] (?:산 ?)?${HOUSE_NUMBER}`;
const BUILDING = raw`[가-힣A-Za-z\d]{0,14}${buildAlternation("아파트 빌라 오피스텔 맨션 타워 빌딩 하우스 주택 캐슬 자이 힐스테이트 푸르지오 래미안 APT")}`;
const UNIT = raw`(?:[\dA-Z가나다]{1,4}동 ?)?(?:\d{1,2}층 ?)?B?\d{1,4}호(?![선점기차봉])`;
/** The neighbourhood and the building, which follow a road address in brackets. */
const ROAD_NOTE = raw`\([가-힣\d]{1,6}[동리가](?:, ?[가-힣\d ]{2,16})?\)`;
const DETAIL = raw`(?:,? ?${ROAD_NOTE})?(?:,?\s(?:[가-힣]{1,8} )?${BUILDING})?(?:,?\s(?:[가-힣A-Za-z]{2,12} )?${UNIT}|,? \d{1,2}층|,? \d{1,4}-\d{3,4})?(?: ?${ROAD_NOTE})?`;
const POSTCODE = raw`(?:\(?\d{5}\)? )?`;

const STREET_TYPE =
  buildAlternation(`Street St Avenue Ave Road Rd Lane Ln Drive Dr Boulevard Blvd Court Ct Place Pl Way Terrace Crescent Close
  Circle Square Parkway Pkwy Highway Hwy Trail Row Gardens Grove Mews Walk Loop Alley Plaza Quay Parade Esplanade Hill Green Rise Path Pike Turnpike Crossing Cove Ridge Heights Wharf`);
const APARTMENT = raw`(?:(?:Apt|Apartment|Unit|Suite|Ste|Flat|Floor|Room)\.? ?#?|#)\w{1,5}`;
const POSTAL_CODE = raw`(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)\b`;
const LOCALITY = raw`(?:(?:,\s| in |\n(?=[A-Za-z .,]{3,40} ${POSTAL_CODE}))${PROPER_NOUN}){0,2}(?:,? ${US_STATE}\b)?(?:,?\s${POSTAL_CODE}|(?<=[A-Z]{3}) \d{4}\b)?`;

const RULES: Rule[] = [
  {
    cue: /[로길동리가] ?(?:산 ?)?\d|\d호|아파트/g,
    patterns: compilePatterns(
      raw`(${POSTCODE}${WORD_START}${DISTRICT}\s(?:${ROAD}|${LOT})${DETAIL})`,
      // With no district, "2배로 45" is no address unless more of one follows.
      raw`${WORD_START}((?:${ROAD}|${LOT})(?=(?<=번지|\d[번가-하]?길 ?[\d-]{1,9})|,? (?:${BUILDING}|${UNIT})|에 (?:[살사]|거주|있는 (?:저희 )?집))${DETAIL})`,
      raw`${WORD_START}((?:${DISTRICT} )?(?:${BUILDING} ?(?:${UNIT}|\d{1,4}-\d{3,4}(?!\d))|(?:[가-힣A-Za-z]{2,12} )?\d{1,4}동 ?\d{3,4}호))`,
      raw`${WORD_START}((?:${DISTRICT} )?[가-힣]{2,10}아파트)(?=에서? (?:[^\s.]{1,6} )?(?:살고|삽니다|거주))`,
    ),
  },
  {
    cue: new RegExp(
      raw`\b${STREET_TYPE}\b|Box|\d{5}|\d[A-Z]{2}\b|stra(?:ss|ß)e|\b(?:[Rr]ue|Calle|Via|Avenida|Rua)\b|-(?:ro|gil)\b`,
      "g",
    ),
    patterns: compilePatterns(
      raw`((?:${APARTMENT}(?:,? |/))?(?<![\w$,.-])\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?,? (?:[NSEW]{1,2}\.? )?(?:(?:[A-Z][A-Za-z'.-]{1,20}|\d{1,3}(?:st|nd|rd|th)) ){1,3}${STREET_TYPE}\b(?! (?:Journal|[a-z]+s\b))(?:\.(?=,| [A#]))?(?: [NSEW]{1,2}\b)?(?:,? ${APARTMENT})?${LOCALITY})`,
      raw`(\bP\.? ?O\.? Box \d{1,6}${LOCALITY})`,
      raw`(${PROPER_NOUN},? (?:${US_STATE},? \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}))\b`,
      raw`((?:\b[A-Z][A-Za-z-]{1,24} ?(?:[Ss]tra(?:ss|ß)e|weg|platz|straat|gatan) \d{1,4}[a-z]?|\b\d{1,4},? (?:[Rr]ue|avenue|boulevard)(?: (?:d[eu]s?|l[ae]|[dl]'\w+|[A-Z][\w-]{1,20})){1,5}|\b(?:Calle|Via|Avenida|Rua)(?: (?:d[aeio]l?|[A-Z][\w-]{1,20})){1,4},? \d{1,4}(?:, \d{1,2}[A-Z]\b)?)(?:,?\s\d{4,5} ${PROPER_NOUN})?)`,
      raw`((?:\d{1,4}(?:-\d{1,3})?,? )?\b[A-Z][a-z]{2,20}-(?:dae)?(?:ro|gil)\b(?: \d{1,4}(?:(?:beon)?-gil)?)?(?:, [A-Z][a-z]{2,20}(?:-(?:gu|si|do|dong))?){0,3}(?:,? \d{5})?)`,
    ),
  },
];

export const findAddresses = (text: string): Span[] => findByRules(text, RULES);
