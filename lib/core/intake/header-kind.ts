import type { KnownValue } from "#engines/essay/known-value";
import type { ColumnUse } from "./options.ts";

/** `serial` may stand in for an id, and `ordinal` for a question. */
export type ColumnKind = Exclude<ColumnUse, "personal"> | KnownValue["kind"] | "serial" | "ordinal";

/** Matches a whole label, after an optional word for the applicant. Whitespace in a source is layout. */
const compileLabel = (...sources: string[]): RegExp =>
  new RegExp(
    `^(?:(?:지원자|응시자|본인|귀하|당신)(?:님|분)?의?|(?:applicant|candidate|respondent|recipient|contact)s?)?(?:${sources.join("|").replace(/\s/g, "")})$`,
  );

const LABELS: [ColumnKind, RegExp][] = [
  [
    "id",
    compileLabel(
      "(?:수험|접수|응시|지원자?|지원서|관리|응시자|후보자|신청|등록|고유|식별|원서)(?:번호|id|코드|no)|아이디|(?:응답자?|제출|참여자)id",
      "(?:job)?(?:applicant|application|candidate|respondent|response|submission|entry|opportunity|profile)?(?:id|uuid)|code|token",
      "(?:applicant|application|candidate|registration|exam)(?:no|num|number|code|ref|reference)(?:no|number)?|ref(?:erence)?(?:no|id)",
    ),
  ],
  [
    "serial",
    compileLabel(
      "no|number|번호|순번|연번|순서|일련번호|index|seq|(?:s|sl|sr|serial|row|response|entry)(?:no|number)|(?:응답|참여|제출)(?:번호|순번)",
    ),
  ],
  [
    "name",
    compileLabel(
      "(?:한글|국문|영문|영어|한자|한문|신청자|후보자|응답자|작성자|참여자|제출자)?(?:성명|이름|성함|실명|본명)(?:한글|국문|영문|영어|한자|한문)?",
      "(?:지원|응시|신청|후보|응답|작성|참여|참가|구직|제출)자명?|(?:한글|국문|영문|한자)(?:명|성)|성씨?|닉네임|별명|활동명|姓名|氏名",
      `(?:full|legal|first|last|given|family|middle|maiden|preferred|real|english|korean|chinese|display|nick|fore|sur|and){0,4}names?
       (?:in(?:full|english|korean))?|firstnameand(?:last|sur)name|nameandsurname|nameof(?:the)?(?:applicant|candidate)`,
      "applicant|candidate|respondent|participant|[fl]name",
    ),
  ],
  ["company", compileLabel("(?:지원|모집)?(?:회사|계열사|법인|기업)명?|지원사|company(?:name)?|subsidiary|affiliate")],
  [
    "role",
    compileLabel(
      "(?:지망|순위)?(?:(?:지원|모집|희망|응시|채용|선발)(?:하신|하시는|하는|한|할)?){0,2}(?:세부)?(?:직무|분야|직군|부문|직렬|직종|포지션)(?:명|구분)?(?:1(?:지망|순위))?",
      "(?:지원|모집|희망|응시)(?:부서|파트|팀|트랙|직책|직위|공고|단위)명?|(?:채용)?공고(?:명|제목)|채용공고|지망",
      `(?:job|application|applied|desired|target|preferred)?(?:role|position|job|posting|opening|vacancy|requisition)s?(?:posting)?(?:title|name)?
       (?:appl(?:ied|ying)(?:for|to)?|ofinterest|desired)?|designation|(?:job)?reqtitle|jobprofile|appl(?:ied|ying)(?:for|to)|postappliedfor`,
    ),
  ],
  ["ordinal", compileLabel("(?:문항|질문|항목)(?:번호|순서|순번|no)|question(?:no|number|id|index)")],
  [
    "question",
    compileLabel(
      "(?:자기소개서|자소서|essay)?\\d*번?(?:문항|질문|항목|question|prompt|q)\\d*(?:내용|명|질문|제목|text)?",
    ),
  ],
  [
    "answer",
    compileLabel(
      "(?:자기소개서|자소서|문항|essay|question|q)?\\d*번?(?:답변|답안|응답|답|answer|response)\\d*(?:내용|text)?",
      "(?:작성)?내용|본문|자기소개서|자소서|essays?|answers|a|text|coverletter|personalstatement",
    ),
  ],
  ["email", compileLabel("[가-힣]{0,4}메일(?:주소)?|(?:personal|work|primary|home)?emails?(?:address(?:es)?|id)?")],
  [
    "phone",
    compileLabel(
      "[가-힣]{0,4}(?:연락처|전화|휴대폰|핸드폰)(?:번호)?",
      "(?:home|work|mobile|cell|primary)?(?:phones?|telephone|tel|mobile|cell|whatsapp)(?:numbers?|no)?",
    ),
  ],
  [
    "link",
    compileLabel(
      "(?:개인)?(?:블로그|홈페이지|깃허브|깃헙|링크드인|sns|인스타그램)(?:주소|링크|url|계정)?|포트폴리오(?:주소|링크|url)|링크",
      "(?:personal)?(?:linkedin|github|twitter|instagram|website|blog)(?:profile)?(?:url|link)?|(?:portfolio|profile)?(?:url|link)s?",
    ),
  ],
  ["ignore", compileLabel("ip(?:address|주소)?")],
  [
    "address",
    compileLabel(
      "[가-힣]{0,4}주소지?|(?:현재?)?(?:거주|출신|출생)(?:지|지역)|고향|본적|사는곳",
      "(?:home|street|mailing|postal|current|permanent)?(?:address(?:line)?|city|town|citytown)|currentlocation|birthplace|placeofbirth",
    ),
  ],
  [
    "birthDate",
    compileLabel("[가-힣]{0,4}생년월일|생일|출생(?:일|년도|연도)|(?:dateof|yearof)?birth(?:date|day|year)?|dob"),
  ],
  [
    "school",
    compileLabel(
      "(?:최종|출신|졸업|재학|소속){0,2}(?:학교|대학교?|대학원|고등학교|고교)명?",
      "(?:high|current)?(?:school|university|college|institution|almamater)(?:name|attended)?",
    ),
  ],
  [
    "other",
    compileLabel(
      "학번|사번|사원번호|[가-힣]{0,4}(?:주민|여권|면허|외국인)(?:등록)?번호|주민등록|우편번호|카(?:카오)?톡(?:id|아이디)",
      "(?:student|employee|national|passport|socialsecurity)(?:id|no|number){1,2}|ssn|username|(?:zip|postal|post){1,2}code|zip",
    ),
  ],
  [
    "ignore",
    compileLabel(
      "[가-힣]{0,4}(?:성별|학력|가족사항|가족관계|병역|국적|사진|비고|메모|코멘트|글자수|평가의견|면접관)(?:번호|사항|명|의견)?",
      "타임스탬프|(?:응답|제출|접수|지원|시작|완료)(?:일시|일자|일|시간)|나이|연령|이력서|상태|특이사항|참고사항",
      "(?:recruiter|reviewer|internal|interviewer)?(?:gender|sex|notes?|comments?|remarks?|feedback)|age|status|stage|source|tags?",
      "timestamp|(?:start|end|completion|submit)(?:time|date)|(?:resume|cv)(?:text)?|education|otherpleasespecify",
    ),
  ],
];

const MAX_HEADER_LENGTH = 200;
const NUMBERING =
  /^[^가-힣\w]*(?:q|question|문항|질문)? ?\d+(?:[-._]\d+)*(?:번|[.):\]]| -)? +(?=\D)|^(?:q|문항|질문)?\d+[.):]/;
const ENGLISH_REQUEST =
  /^(?:(?:please|kindly|what is|what['’]?s|what are|enter|type|provide|give us|tell us|write|state|select|choose|confirm|your|the) )+|,? (?:please|here|below|required|optional)\W*$/g;
const KOREAN_REQUEST =
  /[을를이가은는]? ?(?:정확히 ?|정확하게 ?|모두 ?)?(?:입력|작성|기재|기입|선택|적어|적으|써 ?주|알려|골라|남겨|말씀|무엇|어디|언제|어떻게 되)(?:해|하여)? ?[가-힣]{0,5}(?: 바랍니다)?[^가-힣a-z]*$|[은는]\?$/;
/** Between the languages of a header such as `성명/Name` or `이름 Name`. */
const LANGUAGE_BOUNDARY = /[/|\n]|(?<=[가-힣][.?]?) ?(?=[a-z])|(?<=[a-z][.?]?) ?(?=[가-힣])/;

/** Lower case, with no bracketed remark unless the header is nothing else. */
export function stripRemarks(header: string): string {
  const folded = header.normalize("NFKC").toLowerCase();
  const stripped = folded.replace(/\([^()]*\)|\[[^[\]]*\]|\{\{[^{}]*\}\}/g, " ").trim();
  return /\p{L}/u.test(stripped) ? stripped : folded;
}

function matchLabel(text: string): ColumnKind | undefined {
  const request = text.trim().replace(NUMBERING, "").trim().replace(ENGLISH_REQUEST, "").replace(KOREAN_REQUEST, "");
  for (const candidate of new Set([text, request])) {
    const label = candidate
      .replace(/#/g, "no")
      .replace(/[^\p{L}\d]/gu, "")
      .replace(/^\d+|\d+$/g, "");
    const kind = LABELS.find(([, pattern]) => pattern.test(label))?.[0];
    if (kind) return kind;
  }
}

/** The kind of a header that is a field's label and nothing more, however it is numbered or worded as a request. */
export function classifyHeader(header: string): ColumnKind | undefined {
  if (header.length > MAX_HEADER_LENGTH) return undefined;
  const text = stripRemarks(header);
  const kinds = text.split(LANGUAGE_BOUNDARY).map(matchLabel);
  // `이름/나이/연락처` contains the name, though it also reads as one label for a phone number.
  const kind = kinds[0] === "name" && kinds.every(Boolean) ? "name" : matchLabel(text);
  if (kind) return kind;
  return kinds.every((other) => other === kinds[0]) ? kinds[0] : undefined;
}
