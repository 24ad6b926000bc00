import type { Span } from "../../essay/span.ts";
import { moveSpan } from "../detection.ts";
import { SURNAME } from "../names/korean-words.ts";
import {
  buildAlternation,
  compilePatterns,
  findByRules,
  findCaptures,
  forEachMatch,
  WORD,
  WORD_START,
} from "../pattern.ts";
import { OTHER_PEOPLE } from "./other-subject.ts";

const { raw } = String;
const RELATIVE =
  buildAlternation(`[외친]?할아버[지님] [외친]?할머[니님] [큰작]은?아버지 [큰작]은?어머니 아버[지님] 어머[니님] 부모님? 부친 선친 모친 외?조부모?님?
  조모 아빠 엄마 외?삼촌 숙부님? 백부님? 숙모 이모[부님]? 고모[부님]? 친?형님? 누나 누님 친?언니 친?오빠 [남여친]?동생 남편 아내 배우자 장인어른
  시아버지 시어머니 매형 형부 사촌`);
const OWNER = `(?:${OTHER_PEOPLE}|[가-힣]{1,6}[들님분])`;
/** A relative of the writer's: not another person's, and not a comparison such as 아버지뻘 or 엄마 같은. */
const MENTION = new RegExp(
  raw`${WORD_START}(?<!(?<![가-힣])${OWNER}의? )${RELATIVE}(?=(?:께서|께|[은는이가도의을를와과]|에게서?|한테서?|로부터|처럼|이?랑|으?로)?[는도]?(?![가-힣]))(?! 같|처럼 (?:따뜻|편|친근))`,
  "g",
);

const JOB =
  buildAlternation(`교사 교수 교장 교감 선생님 강사 공무원 의사 약사 간호사 변호사 판사 검사 회계사 세무사 변리사 노무사 법무사 건축사 중개사 복지사
  기관사 항해사 요리사 조리사 미용사 정비사 조종사 관세사 평가사 설계사 영양사 치료사 보호사 조무사 기사 목사 군인 장교 부사관 장군 [대중소][령장] 원사 경찰 경찰관
  소방관 외교관 법관 [사서이]무?관 의원 회사원 은행원 연구원 승무원 집배원 경비원 미화원 역무원 판매원 직원 사원 임원 사장 회장 대표 이사 상무 전무
  [부차과팀실국처소원청서총학역관점이동면단계]장 본부장 지점장 공장장 파트장 센터장 반장 선장 기장 장관 차관 시장 군수 기자 기술자 개발자 교육자 공직자 근로자 노동자
  법조인 언론인 상인 농업인 엔지니어 디자이너 아나운서 PD CEO 사업가 기업가 예술가 건축가 작가 화가 자영업자? 농부 어부 광부 목수 용접공 배관공 해녀 주부 생산직 사무직 기술직`);
export const BUSINESS =
  buildAlternation(`가게 식당 공장 농장 목장 병원 의원 한의원 치과 약국 학원 과수원 어린이집 유치원 세탁소 정비소 철공소 인쇄소 사무소 미용실 카페 빵집
  제과점 [가-힣]{1,4}[점집] 마트 슈퍼 방앗간 정미소 제재소 목공소 주유소 정육점 양조장 양식장 양계장 공방 공업사 사진관 태권도장 부동산 여행사 꽃집 펜션 농사 장사 무역업 건설업 요식업 운수업 제조업 유통업 어업 축산업 택시 트럭 버스 화물차 업체 회사택시 어선 과일 노점`);
const COMPANY =
  buildAlternation(`전자 제철 건설 은행 물산 상사 중공업 자동차 화학 증권 보험 생명 항공 공사 공단 그룹 산업 제약 전력 통신 물류 해운 식품 법원 검찰청?
  [시구군도]청 우체국 경찰서 소방서 세무서 대기업 공기업 학교 귀사`);
const COUNT = raw`(?:[^\s.,]{0,4}\d{1,2}여? ?년[간째을]? (?:동안 |넘게 |이상 |가까이 )?|오래 |오랫동안 |평생을? |직접 |함께 |현재 |지금도 )?`;
/** A noun that qualifies the next one, as in "한빛제철 파트장". It has no particle and no verb ending. */
const MODIFIER = raw`(?:(?!(?!사과|철도|포도|치과)[^\s]{0,12}[은는이가을를에서고며한된신인던도로와과의게히째간다,] |(?:현직|전직|현재|지금|평생|당시|항상|저희|우리|모두|시절|동안|[^\s]{0,4}\d{1,2}년) )[가-힣A-Za-z&]{2,12} ){0,2}`;
const NOUN = `${MODIFIER}[가-힣A-Za-z&]{2,14}?`;
const WORK_VERB =
  "(?:근무|재직|종사|운영|경영|창업|개업|입사|취업|역임|[정은]?년?퇴[직임]|은퇴|일(?=하[시신셨십고는던며]|해|했|합)|몸담)";

/** Each pattern runs on the clause that mentions a relative. */
const OCCUPATION_PATTERNS = compilePatterns(
  // A noun with the honorific copula, whatever the job.
  `${WORD_START}(${MODIFIER}[가-힣A-Za-z]{1,12}?[사원관장가자공인부수])(?<![분편]|[성입상]장|[은애미거장노]인|환자|[일전]부)(?=이?(?:셨|십니다|시[고며어라던])|이신 )(?=이|(?<=[사가자부수]))`,
  // Whatever a verb of working takes as its argument.
  `${WORD_START}(${NOUN})(?:에서?|으?로서?|[을를]) ${COUNT}(?:(${NOUN})(?:에서?|으?로서?|[을를]) ${COUNT})?${WORK_VERB}`,
  `${WORD_START}(?:(${NOUN})(?:에서|의) )?(${MODIFIER}[가-힣A-Za-z]{0,8}?${JOB})(?=이?[시신셨십셔]|입니다|인[ 데]|이?[며고다라]|이[어었기]|[였여]|으?로서?[ ,]|[,( ](?!선생님)|직을|[을를] (?!받|만나|찾|꿈|권|원하|가|갔|믿)|의 길|까지)(?<![가-힣 ]이사(?=[를 ]))`,
  `${WORD_START}(${MODIFIER}[가-힣A-Za-z]{0,8}?${BUSINESS})(?=(?:[을를]| 문을| 일을)? ${COUNT}(?:하[시신셨십며]|하고 계|[지짓]으?[시며신셨는]|차[리려]|[여열][시신셨어]|꾸[리려]|지[켜키]|맡|[모몰][시신셨며고]|운전|지키))`,
  `(?<=[신는던온] )(${MODIFIER}[가-힣A-Za-z]{0,8}?${BUSINESS})(?<!병원|[장단관시]점|[고편]집|버스|택시)(?=에서?[ 는도]|[을를은는이가의] )`,
  `${WORD_START}([가-힣A-Za-z]{2,10}?${COMPANY})(?<!학교)(?=에서|의 )`,
  `${WORD_START}(${MODIFIER}[가-힣A-Za-z]{0,8}?(?:${COMPANY}|회사)|[A-Z][A-Za-z]{1,12}|[가-힣A-Z]{3,12}(?<!병원|교회|성당|학원|학교|[관장터])(?=에 다))(?=[에을를] ${COUNT}(?:다[니녔닌]|계[시신셨십])| 출신)`,
);
const GENERIC =
  /^(?:회사|직장|그곳|이곳|곳|현장|지방|해외|가정|일|집|고향|타지|밤낮|맞벌이|자세|마음|책임감|성실함?|열정|최선|가족|생계|사업|[^ ]*적|진심|학교|하루|주말|새벽|저녁|자신|스스로|것)$/;

const ADJACENT_PATTERNS = compilePatterns(
  `(?<=저는 |제가 )((?:[한두세네]|\\d) ?(?:아이|자녀|아들|딸)(?:의|[을를] 둔) (?:엄마|아빠|어머니|아버지))`,
  `(?:저희|우리) (?:집|가족|집안)[은는이] ${WORD}{0,2}?(${MODIFIER}[가-힣]{0,8}?${BUSINESS})(?=[을를] )`,
  raw`${WORD_START}(?:[부모]|${RELATIVE}) ?\(([^()\n]{2,30})\)`,
  `${WORD_START}(${MODIFIER}[가-힣]{0,6}${JOB}) (?:${RELATIVE}(?![가-힣]{0,1}들)|집안|가정에서)`,
  `${WORD_START}([가-힣]{0,6}${JOB}|[가-힣]{0,6}${BUSINESS})(?:의|집)? (?:[가-힣]{2} )?(?:아들|딸|자녀|자식|장남|장녀|막내)(?=[로으인입이])`,
);
const POSSESSION_PATTERNS = compilePatterns(
  `^(?:의|께서|[이가])? (?:${WORD}?(?:운영|경영|근무|재직|창업|일)?하(?:시는|시던|신|셨던|는|던) |다니시[는던] |차리신 )(${MODIFIER}[가-힣A-Za-z]{0,10}?(?:${BUSINESS}|${COMPANY}|회사))`,
  `^(?:께서|[이가]) ${WORD}?(?:운영|경영|근무|재직|창업)(?:하시는|하시던|하신|하셨던|하는|하던| 중이신) (${NOUN})(?=에서?[는도의]? |[을를은는이가의] )`,
  `^(?:께서|[이가]) ${WORD}{0,2}?(?:계[신시]|계셨|몸담[으은았]|다니[시셨는던]|세우[신셨]|창업하신|일구신|일하[시셨는던])[가-힣]{0,2} (?!곳|동안|때|모습|집|병|고향|시골)(${NOUN})(?=에서?[는도의]? |[을를은는이가의] )`,
  `^의? (${MODIFIER}[가-힣]{0,6}?${BUSINESS})(?=[에을를은는이가의 ])(?<!버스|택시|과일|병원|단점|장점|관점|시점|고집)`,
  `^의? (?:회사|직장|가게|사업체|직업)[인은는] ([가-힣A-Za-z]{2,14}?)(?=에서?|[을를은는의이가] |입니|이[시셨었고며])`,
  raw`^(?:인|이신|,| 성함은)? \(?(${SURNAME}[가-힣]{2}(?: ${JOB})?)(?=\)| ?[씨님]|께서|(?<=${JOB})[님은는이가의]|입니다)`,
);
const ADJACENT_RULES = [
  {
    cue: new RegExp(
      `${RELATIVE}|[부모] ?\\(|집안|저희 [집가]|우리 [집가]|가정에서|아들|딸|자[녀식]|장[남녀]|막내`,
      "g",
    ),
    patterns: ADJACENT_PATTERNS,
  },
];

const MAX_CLAUSE_LENGTH = 70;
const SUBJECT =
  /^(?:께서[는도]?|[은는이가도]|의 직업은|,|[와과] [가-힣]{2,4}(?:께서는?|[은는])| (?:두 분|모두|역시|또한)[가-힣]{0,3}) /;
const CLAUSE_END =
  /[.!?\n]|(?<![가-힣])(?:저[는도를의]|저에게|제[가게]|저희는|나는|내가)(?![가-힣])|[셨했였]지만|[시셨][어기] /;
/** A next sentence with no subject of its own and an honorific verb is still about the relative. */
const HONORIFIC_SEQUEL = /^\. (?![^.]*(?:께서|저는|제가))[^.]*(?:셨|십니다|시고)/;
/** The end of a relative clause or an apposition, as in "판사인 삼촌" or "공장을 운영하시는 아버지". */
const MODIFIES =
  /(?:[신인]|(?:개업|창업|은퇴|입사|취업)한|[시하니]는|[모여]는|[시셨었였하]던|출신의?|[짓지]는|퇴직한) (?:저희 |우리 |제 |저의 )?$/;

/** The jobs, employers, businesses and names of the writer's relatives. */
export function findKoreanRelatives(text: string): Span[] {
  const spans = findByRules(text, ADJACENT_RULES);
  const addCaptures = (start: number, clause: string, patterns: RegExp[]): number =>
    spans.push(...findCaptures(clause, patterns, GENERIC).map((span) => moveSpan(span, start)));
  forEachMatch(text, MENTION, ({ index, 0: relative }) => {
    const end = index + relative.length;
    const [after = ""] = text.slice(end, end + MAX_CLAUSE_LENGTH).split(CLAUSE_END, 1);
    addCaptures(end, after, POSSESSION_PATTERNS);
    const subjectLength = SUBJECT.exec(after)?.[0].length;
    if (subjectLength) {
      addCaptures(end + subjectLength, after.slice(subjectLength), OCCUPATION_PATTERNS);
      const next = end + after.length;
      const [sequel = ""] = HONORIFIC_SEQUEL.exec(text.slice(next, next + MAX_CLAUSE_LENGTH)) ?? [];
      addCaptures(next, sequel, OCCUPATION_PATTERNS);
    }
    const before =
      text
        .slice(Math.max(0, index - MAX_CLAUSE_LENGTH), index)
        .split(CLAUSE_END)
        .at(-1) ?? "";
    if (MODIFIES.test(before)) {
      const clause = /(?:\S+ ){1,7}$/.exec(before)?.[0] ?? "";
      addCaptures(index - clause.length, clause, OCCUPATION_PATTERNS);
    }
  });
  return spans;
}
