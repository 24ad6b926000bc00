import { buildAlternation, splitWords } from "../pattern.ts";

const { raw } = String;

/** Forms space their labels out, as in "성 별". */
const buildSpacedAlternation = (words: string): string =>
  splitWords(words)
    .sort((a, b) => b.length - a.length)
    .map((word) => [...word].join(" {0,4}"))
    .join("|");

const NAME = `${buildSpacedAlternation("성명 이름 한글 한자 한문 영문 영문명 한자명 한글명 영문이름 영문성명 한글성명 한자성명 한글이름 한자이름 영어이름")}|(?:(?:full|first|last|given|family|legal|preferred) )?name|surname`;
const OTHER = raw`${buildSpacedAlternation(`생년월일 생년 생일 출생일 출생연도 출생년도 출생지 출생 나이 연령 성별 주소 현주소 집주소 자택주소 주소지 거주지 거주지역 본적
  등록기준지 고향 출신지 출신지역 우편번호 결혼여부 결혼유무 혼인여부 혼인상태 결혼 가족관계 가족사항 가족 자녀 형제관계 종교 국적 신장 키 체중 몸무게 시력 혈액형
  보훈 보훈여부 보훈대상 장애 장애여부 장애사항 장애등급 장애유형 장애구분 건강상태 주민등록번호 주민번호 여권번호 연락처 비상연락처 긴급연락처 전화 전화번호 휴대폰 휴대전화
  핸드폰 이메일 전자우편 보호자`)}|date of birth|place of birth|birth ?(?:date|day|place|year)|d\.?o\.?b\.?|born|age|gender|sex|pronouns|(?:home |current |permanent |postal )?address|residence|home ?town|(?:marital|civil|family) status|children|religion|nationality|citizenship|ethnicity|race|disability|passport(?: no\.?| number)?|(?:father|mother|spouse)(?:'s (?:name|occupation))?|(?:tele)?phone|e-?mail`;
const QUALIFIER = raw`(?: ?\([^()\n]{1,8}\))?`;
const LABEL = `(?:${NAME}|${OTHER})${QUALIFIER}`;

/** A source for the label of a personal detail, or several joined as in "성별/나이". */
export const PERSONAL_LABEL = `${LABEL}(?: ?[/·] ?${LABEL}){0,3}`;

const toCellTest = (source: string): RegExp => new RegExp(raw`^[^\p{L}\d]{0,3}(?:${source})[\])]? ?:?$`, "iu");
export const IS_PERSONAL_LABEL = toCellTest(PERSONAL_LABEL);
export const IS_NAME_LABEL = toCellTest(`(?:${NAME})${QUALIFIER}`);
/** Labels of details that are not masked. Such a cell is never another label's value. */
export const IS_OTHER_LABEL = toCellTest(
  `${buildSpacedAlternation(`사진 지원분야 지원직무 지원부문 희망직무 희망연봉 경력 학력 직위 직급 직업 직장 직장명 근무처 병역 취미 특기 관계 동거 동거여부 구분 기간
    전공 학점 소재지 학교 학교명 회사 회사명 비고 자격증 발행처 취득일`)}|position|role|occupation|relationship|relation|issuer|year|date|level|degree|school|institution|company|employer|organi[sz]ation|title|description`,
);
export const IS_SCHOOL_LABEL = toCellTest(
  `${buildSpacedAlternation("학교 학교명 출신학교 출신교 최종학교 소재지")}|school|university|college|institution`,
);

export const IS_RELATION = new RegExp(
  raw`^\W{0,2}${buildAlternation(`부 모 처 형 제 자 매 녀 부친 모친 아버지 어머니 배우자 남편 아내 누나 언니 오빠 [남여]?동생 형제 자매 아들 딸 자녀 [장차][남녀] 외?조[부모]
    할아버지 할머니 父 母 兄 弟 father mother spouse wife husband brother sister son daughter`)}(?![\p{L}\d])`,
  "iu",
);
