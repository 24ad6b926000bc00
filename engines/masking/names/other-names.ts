import { applyMasks } from "#engines/essay/mask";
import type { Span } from "../../essay/span.ts";
import { foldText } from "../fold-text.ts";
import { buildAlternation, compilePatterns, findCaptures, NOUN_END, PROPER_NOUN, WORD_START } from "../pattern.ts";
import { SURNAME } from "./korean-words.ts";

const { raw } = String;
const KOREAN_TITLE =
  buildAlternation(`씨 님 교수님? 선생님 박사님? 선배님? 후배 사원 주임님? 대리님? 과장님? 차장님? 부장님? 팀장님? 실장님? 점장님? 원장님?
  대표님? 이사님? 사장님? 매니저님? 책임님? 고객님 학생`);
const COLLEAGUE =
  buildAlternation(`manager supervisor boss mentor colleague coworker teammate friend advisor adviser professor client customer
  co-founder lead director`);

const PATTERNS = compilePatterns(
  // A third syllable that is a particle or an ending makes an ordinary word, as in "신입인 후배".
  `${WORD_START}(${SURNAME}[가-힣]{2})(?<![은는을를의에과와도팀부실던한된할고며서인학점사]|담당|신입|지도|고객)(?= ?${KOREAN_TITLE}${NOUN_END})`,
  raw`\b(?:Mr|Mrs|Ms|Dr|Prof|Professor)\.? (${PROPER_NOUN})`,
  raw`\b(?:[Mm]y|[Oo]ur|[Aa]) (?:[a-z]{3,12} )?${COLLEAGUE}(?:,| named| called)? (${PROPER_NOUN})`,
);

/**
 * Other people, named with a title or as a colleague. Reviewers may read these, but they stay out of text that is used
 * beyond the application: precedents and training data.
 */
export const findOtherNames = (text: string): Span[] => findCaptures(foldText(text), PATTERNS);

export const maskOtherNames = (text: string): string => applyMasks(text, findOtherNames(text));
