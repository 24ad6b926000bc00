import type { Span } from "../../essay/span.ts";
import { buildAlternation, getContext } from "../pattern.ts";

const { raw } = String;
export const OTHER_PEOPLE =
  buildAlternation(`친구 동료 고객 손님 학생 아이 환자 선배 후배 회원 아동 원생 원아 팀원 직원 사장 제자 멘티 멘토 사수 상사 팀장 동기
  수강생 참가자 어르신 주인공 룸메이트 조원 담당자 바이어 작가 선수 창업자 보호자 지인 이웃 그 그녀`);
const KOREAN_SUBJECT = new RegExp(
  raw`(?<![가-힣])${OTHER_PEOPLE}(?:님|분|들){0,2}(?:께서는?|[은는이가의]) (?![^.]*(?<![가-힣])(?:저는|제가|저도|제 ))[^.,]*$`,
);
const ENGLISH_SUBJECT =
  /\b(?:[Mm]y|[Oo]ur|[Aa]n?|[Oo]ne|[Tt]he) (?:\w{1,12} )?(?:pupil|tutee|trainee|neighbou?r|foreman|manager|boss|mentor|colleague|co-?worker|teammate|friend|roommate|client|customer|patient|founder|supervisor|intern|mentee|hire|candidate|guest|partner)s?\b(?![^.]*\b(?:I|me|my)\b)[^.]*$/;

/** Whether the clause around `span` is about somebody other than the writer. */
export function hasOtherSubject(text: string, span: Span): boolean {
  const { before } = getContext(text, span);
  return KOREAN_SUBJECT.test(before) || ENGLISH_SUBJECT.test(before);
}
