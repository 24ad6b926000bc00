import { compilePattern } from "./header-phrasing.ts";
import { computeShare } from "./value-profile.ts";

/** `assessor` writes about another person. `memo` is terse or second-hand, as most staff notes and a few essays are. */
export type Voice = "applicant" | "assessor" | "memo" | "neutral";

const FIRST_PERSON =
  /\b(?:I|[Mm]y|me|myself)\b|(?<![가-힣])(?:저[는의를도에]|제[가게]?(?= )|나[는의를]|내가)|고 싶|겠습니다/g;
const THIRD_PERSON = /\b(?:s?he|his|her|him)\b/gi;
const ASSESSMENT =
  compilePattern(String.raw`(?:^|[.!] |\bthe |\bthis )(?:candidate|applicant) (?:is|was|has|had|seem|said|did|show|mention)
  |(?:^|[.!] )(?:strong|good|weak|great|solid) (?:candidate|applicant)|\b(?:phone screen|no hire|do not advance)
  |(?:지원자|후보자)(?:는|임)|면접(?:에서| 시| 때) .{0,12}(?:확인|검증)(?:할|이| ?필요)|(?:보임|보였음|판단됨|사료됨|우려됨|요망)(?![가-힣])|(?:합격|채용|면접)을? (?:추천|보류)`);
const MEMO_ENDING =
  /(?:[있없았었였했좋높낮많적같않]음|[가-힣][함됨임]|필요|예정|부족|우수|양호|미흡|보통|추천|보류)(?:[.,]|\n|$)/;
/** Korean leaves out the subject, so a full sentence counts as the applicant's unless it assesses somebody. */
const KOREAN_SENTENCE = /니다|[가-힣][다요][.!]/;
const HEARSAY =
  compilePattern(String.raw`^(?:I )?(?:spoke|talked|chatted) (?:with|to)\b|\bI (?:think|feel|doubt) s?he\b|^(?:전화 ?)?통화
  |[다라]고? (?:합니다|했습니다|하였습니다)|보입니다|보였습니다|판단됩니다|걱정됩니다|것 같습니다|추천합니다|필요가 있습니다`);

function findVoice(text: string): Voice {
  const firstPersonCount = text.match(FIRST_PERSON)?.length ?? 0;
  if (ASSESSMENT.test(text) && firstPersonCount < 2) return "assessor";
  if ((text.match(THIRD_PERSON)?.length ?? 0) > firstPersonCount) return firstPersonCount ? "memo" : "assessor";
  if (HEARSAY.test(text) && (!firstPersonCount || !/[가-힣]/.test(text))) return "memo";
  if (firstPersonCount) return "applicant";
  if (KOREAN_SENTENCE.test(text)) return "applicant";
  return MEMO_ENDING.test(text) ? "memo" : "neutral";
}

/** Classifies the voice of a column's prose. A tie is not classified as the applicant's, so that no staff note reaches a reader. */
export function detectVoice(prose: string[]): Voice {
  const voices = prose.map(findVoice);
  const [applicant, assessor, memo] = ["applicant", "assessor", "memo"].map((voice) =>
    computeShare(voices, (other) => other === voice),
  ) as [number, number, number];
  if (assessor + memo >= Math.max(applicant, 0.25)) return assessor >= memo ? "assessor" : "memo";
  return applicant >= 0.25 ? "applicant" : "neutral";
}
