import type { Detection, DetectionKind } from "../detection.ts";

const { raw } = String;
const OPENING = raw`^\P{L}*(?:(?:please )?(?:enter|select|what is|what's) )?(?:your |applicant'?s? |(?:지원자|본인|귀하)의? ?)?`;
const FIELDS = (
  [
    ["name", "(?:한글|영문|한자)? ?(?:이름|성명|성함)|(?:(?:full|first|last|legal|preferred) )*name|surname"],
    ["contact", "연락처|전화|휴대|핸드폰|이메일|e-?mail|phone|mobile"],
    ["address", "현?주소|거주지|(?:home )?address"],
    ["age", "생년월일|생일|나이|연령|성별|date of birth|birth ?da(?:te|y)|age|gender|sex"],
    ["school", "(?:재학 중인|출신|최종|졸업한?)? ?(?:대?학교|대학)|school|university|college"],
  ] satisfies [DetectionKind, string][]
).map(([kind, label]) => ({
  kind,
  pattern: new RegExp(
    raw`${OPENING}(?:${label})(?=\P{L}*$| ?\(|[을를은는이가]|명| ?(?:번호|주소|number|address))`,
    "iu",
  ),
}));

const MAX_VALUE_LENGTH = 80;
const SENTENCE_END = /(?:[다요]|[a-z]{2} [a-z]+)[.!]$|니다$/;

/** An answer that is a form's personal field. Intake keeps these out, but API and older imports can contain them. */
export function findFormField(question: string, text: string): Detection[] {
  if (!text || text.length > MAX_VALUE_LENGTH || SENTENCE_END.test(text)) return [];
  const kind = FIELDS.find(({ pattern }) => pattern.test(question.slice(0, MAX_VALUE_LENGTH)))?.kind;
  return kind ? [{ kind, span: [0, text.length] }] : [];
}
