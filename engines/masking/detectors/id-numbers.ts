import { findResidentNumbers } from "../../essay/resident-numbers.ts";
import type { Span } from "../../essay/span.ts";
import { compilePatterns, findByRules, type Rule } from "../pattern.ts";

const { raw } = String;
const LABEL =
  "(?:SSN|[Ss]ocial [Ss]ecurity|[Nn]ational [Ii]nsurance|[Pp]assport|[Ss]tudent (?:ID|number)|Aadhaar|[Dd]river's licen[cs]e|학번|여권 ?번호|운전 ?면허 ?번호|군번)";

const RULES: Rule[] = [
  {
    cue: new RegExp(LABEL, "g"),
    patterns: compilePatterns(
      raw`${LABEL}(?: (?:[Nn]umber|[Nn]o\.?))?(?: is|[은는:,]| \|)? \(?((?=(?:[A-Z -]{0,3}\d){6})[A-Z]{0,2} ?\d[\d -]{4,16}\d(?: ?[A-D]\b)?)`,
    ),
  },
  { cue: /-\d\d-\d{4}/g, patterns: compilePatterns(raw`(?<![\w-])(\d{3}-\d\d-\d{4})(?![\w-])`) },
];

/** Numbers that an authority or a school issued. Text stored before a spelling was blanked can still contain a resident number. */
export const findIdNumbers = (text: string): Span[] => [...findResidentNumbers(text), ...findByRules(text, RULES)];
