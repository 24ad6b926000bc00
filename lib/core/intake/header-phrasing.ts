import { type ColumnKind, stripRemarks } from "./header-kind.ts";

/** Features of a header's wording. Classification combines them with the column's values. */
export interface HeaderPhrasing {
  isQuestion: boolean;
  /** It asks for prose, so a short or blank answer is still an essay. */
  isOpenEnded: boolean;
  /** It names what an essay is about, such as motivation. */
  hasEssayTopic: boolean;
  addressesReader: boolean;
  /** It asks for a yes or no, a quantity or a choice. */
  isClosedEnded: boolean;
  /** It offers options to choose from. */
  isMultipleChoice: boolean;
  /** Staff fill it in, or it asks for a protected attribute, a consent or terms of work. */
  isPrivate: boolean;
  isStaffField: boolean;
  mentionedKind?: ColumnKind;
}

/** Line breaks and the indentation after them are layout. */
export const compilePattern = (source: string): RegExp => new RegExp(source.replace(/\n */g, ""), "i");

const MAX_HEADER_LENGTH = 600;
const QUESTION = compilePattern(String.raw`[?？]|시오|세요|바랍니다|(?:니까|나요|가요)\.?$|\d ?자 ?이내
  |^(?:q?\d+[.):] ?)?(?:why|what|how|which|where|when|who|describe|tell|explain|please|share|give|discuss|write)\b`);
const ESSAY_TITLE = /지원 ?동기|성장 ?과정|포부|장단점/;

const ESSAY_TOPIC =
  compilePattern(String.raw`\bwhy\b|\b(?:a|the last) time\b|\b(?:an|one) (?:example|occasion|situation)\b
  |motivat|cover(?:ing)? letter|\bessay|(?:personal|supporting|candidacy) statement|statement of|about (?:yourself|you\b)|introduce yourself
  |\bproud|\blearn(?:ed|t)? from|\bopinion|\bthink\b|\bmeans? to you|\bovercome|\bovercame|\btaught you|\bshaped?\b
  |왜|이유|동기|포부|성장 ?(?:과정|배경)|장단점|자기 ?소개|자소서|기술서|계획서|가치관|사례|극복|(?:배운|느낀) ?[점것]|견해|생각|하고 ?싶은 ?말|각오|좌우명
  |[한던은본된낸] 경험(?!이 있| ?여부| ?유무)`);
const ESSAY_VERB =
  compilePattern(String.raw`\b(?:describe|explain|discuss|elaborate|walk us|(?:tell \w+|write|talk) (?:\w+ ){0,2}about)\b
  |\bhow (?:would|did|do|have|has|will|does|can)\b|\bwhat (?:makes|interests|excites|attracts|draws|would you|did you|will you|have you)
  |\banything else|\d\d ?words|\d{3} ?(?:characters|bytes?|자)|[은는인]지를? ?(?:작성|적어|써|쓰)|서술|기술[하해]|설명|소개|자유롭게|구체적으로|어떻게(?! 되)|에 ?(?:대해|대하여|관해)`);
/** These name an essay in a question, but alone they may head a level or a score. */
const WEAK_TOPIC =
  compilePattern(`experience|strength|weakness|achiev|accomplish|challeng|goal|contribut|conflict|project
  |경험|강점|약점|장점|단점|성격|목표|역량|성과|갈등|실패|계획|꿈|역할|의견|노력|생활|활동(?! ?지역)`);

const MULTIPLE_CHOICE =
  compilePattern(String.raw`best describes?|of the following|all that apply|^(?:please )?(?:select|choose|pick|tick|check|rank)\b
  |(?:선택|체크)(?:해 ?주|하세요|하십시오|하시오)|골라 ?주|고르(?:세요|시오)|(?:복수|중복) ?(?:선택|응답)`);
const QUANTITY =
  compilePattern(String.raw`\bhow (?:many|much|long|often|soon|old)\b|\byears of|\brate\b|\bscale\b|\blevel\b
  |여부|유무|몇 ?[년개명점살]|연수|기간|수준`);
const YES_OR_NO = compilePattern(
  String.raw`^\W*(?:q?\d+\W+)?(?:are|do|did|have|has|will|would|can|is|were) |(?:있|없|가능하|하시겠)(?:습니까|나요|으신가요|으십니까|으세요|십니까|신가요)`,
);

const PROTECTED =
  compilePattern(String.raw`\b(?:gender|sex|sexual|transgender|pronouns?|race|racial|ethnic\w*|hispanic|veteran|disabilit\w+|religio\w+
  |marital|married|nationality|citizen\w*|visa|sponsorship|accommodations?|adjustments|medical (?:condition|histor|info)\w*|convict\w+|criminal|felony)\b
  |your (?:age|family|health)|how old|\b18 (?:years|or)|when (?:can|could) you start|paste your (?:resume|cv)|^(?:resume|cv) \w+$|이력서 ?(?:내용|본문)
  |you identify(?: as|\W*$)|(?:authori[sz]ed|eligible|right) to work|work authori[sz]ation|emergency contact|\bwho referred|추천인
  |\b(?:consent|privacy|gdpr|terms and|i (?:agree|certify|confirm|acknowledge|understand))\b
  |\b(?:hear|heard|find out|learn) about (?:us|this|the|our)|\b(?:(?:salary|compensation) (?:expect|require|range)\w*|(?:expected|desired|current) (?:salary|compensation)|notice period|availability|start date|relocat\w+)\b
  |성별|장애 ?(?:여부|유형|등급|사항|내용|정도)|장애가 있|편의 ?(?:지원|제공)|보훈|병역|군필|종교|혼인|결혼(?: ?여부| ?계획|하셨|$)|국적|비자(?![가-힣]{2})(?<!소비자)|가족 ?(?:사항|관계|구성)|부모님? ?직업|건강 ?상태|질병|범죄
  |개인 ?정보|동의(?:하[십시나]|합|해 ?주| ?여부|서|[^가-힣]*$)|서약|(?:지원|유입|접한|알게 ?된) ?경로|알게 ?되|알고 지원|(?:희망|현재|최종) ?(?:연봉|급여)|(?:입사|출근|근무|면접) ?가능`);
/** A protected word inside such a prompt is the subject of an essay. */
const REFLECTION =
  /\bhow (?:would|did|do|have) you (?!describe|identify|hear|find|learn)|\byour (?:approach|view|work)|경험|방안|의견|영향/;
const STAFF_MARK =
  compilePattern(String.raw`(?:internal|office|staff|hr|admin|recruiter) (?:use|only)|[[(](?:internal|staff|hr|recruiter)[\])]
  |\b(?:this|(?<!you |you are |name of )the) (?:candidate|applicant)(?! (?:should|must))|(?:^|\s)(?:이|해당) (?:지원자|후보자)|(?:지원자|후보자)에 ?대한
  |^(?:points|feedback|점수|피드백) - |\[(?:score|feedback|점수|의견|피드백)\]$
  |\bwhy (?:reject|declin|disqualif)|내부용|(?:담당자|면접관|평가자|관리자|인사팀|심사 ?위원) ?(?:용|전용|작성|기재|입력|의견|메모)`);
const STAFF_LABEL =
  compilePattern(String.raw`\b(?:recruiter|reviewer|interviewer|evaluator|assessor|screener|screen(?:ing)?|hiring manager|hr|staff|admin|internal|panel
  |scorecard|reject\w*|disposition|disqualif\w+|archive|verdict|reference check|pros|cons|red flags?|next steps|referr\w+|referee|(?:interview|call|manager|ai)\W*s? (?:notes?|summary|feedback|comments?|log))\b
  |^(?:notes?|comments?|feedback|remarks?) (?:from|by|on|after)\b|(?:^|hiring )(?:decision|outcome)$|interview$|^참고$|^판단$|내부|인터뷰$|면접 ?후기|(?:추천|합격|보류) ?(?:사유|이유)
  |인상$|특이점|진행 ?(?:상황|내역)|(?:부장|과장|팀장|이사|대표)님?(?![가-힣])
  |면접관|평가자|검토|심사|담당자|인사팀|추천인|추천 ?(?:사유|의견)|총평|소견|판정|탈락|합격 ?여부|평판|레퍼런스|스크리닝|(?:통화|상담|면담|연락) ?(?:내용|기록|결과)
  |(?:서류|면접|인터뷰|전형|평가|종합|팀장|임원|현업|위원|인사|\d ?차|ai) ?\d? ?(?:의견|평가?(?![가-힣])|결과|메모|기록|내용|요약|피드백)`);
/** A title that only mentions staff, such as "Note to the recruiter" or "담당자로서 책임진 일". */
const APPLICANT_TITLE =
  /[을를서] .*[일것점법]$|\b(?:to|for) (?:the |our )?(?:hiring|recruit)|에게|께 |경험|방안|대[한해]|문항|question|experience|\byour?\b/;
const NOTE =
  compilePattern(String.raw`(?:\b(?:notes?|comments?|remarks?|feedback|summary|assessment|evaluation|review|impressions?|recommendation|concerns?
  |observations?|rating|score|grade)|의견|평가|피드백|요약|메모|코멘트|기록|(?:특이|참고|확인) ?사항|노트|점수|등급)[^가-힣a-z]*$`);
const APPLICANT_NOTE =
  /\b(?:additional|other|any|your?|self|personal|career|professional|cover|and)\b(?! letter)|기타|추가|자기 ?평가|본인|나의|이슈|경력|활동|에 ?[대관]한|및|[와과] /;
const CONSENT =
  /개인 ?정보.{0,20}(?:수집|이용|제공|처리).{0,40}동의|(?:수집|파기|보유).{0,40}동의(?:하|합)|\b(?:i|do you) consent\b/;

/** A field about somebody else, whose name is not the applicant's. */
export const THIRD_PARTY =
  compilePattern(String.raw`\b(?:refer\w+|emergency|guardian|parent|father|mother|spouse|manager|supervisor|recruiter|interviewer|reviewer)
  |추천인|보호자|비상|부모|가족|배우자|아버지|어머니|담당자|면접관|평가자|교수`);

const MENTIONS: [ColumnKind, RegExp][] = [
  ["id", /(?:수험|접수|응시) ?번호|\b(?:applicant|application|candidate) (?:id|number)\b/],
  [
    "name",
    compilePattern(String.raw`\b(?:your|full|legal|first|last|given|family|preferred) (?:sur)?name\b|\b(?:call|address) you\b|\bwho are you|^(?:your|personal) details$|\bname do you
      |name of the (?:applicant|candidate)|(?:^|[:-] )(?:\d\W+)?name(?:$|\W{2}| as | and )|\bbe (?:called|addressed)|불러 ?드|성함|성명|실명|(?:^|[.:-] ?|(?:본인|지원자|당신|귀하|여러분)[님분]?의? ?|(?:한글|영문|영어|한자|추천인|보호자) ?)이름`),
  ],
  ["email", /\be-?mail\b|메일/],
  ["phone", /\b(?:phone|telephone|mobile|reach you|contact (?:you|number|details|info))|연락|전화|휴대폰|핸드폰/],
  ["link", /\b(?:link|url|linkedin|github|website)\b|링크|깃허브|블로그/],
  ["birthDate", /\b(?:birth(?:day|date)?|born|dob)\b|생년|생일|출생 ?[일년연]|태어/],
  ["school", /\b(?:school|university|college|education|where did you (?:study|graduate))\b|학교|대학|학력|소속/],
  [
    "address",
    /(?<!you |to )\baddress\b|\b(?:you|currently) (?:live|living|based|located|reside|from|grow up)\b|\b(?:hometown|residence)\b|^location$|주소|거주|사는 ?[곳지]|사시는|살고 ?[계있]|고향|출신 ?지/,
  ],
  ["other", /학번|사번|주민(?:등록)? ?번호|\b(?:student|employee|passport|national) (?:id|number)\b/],
  ["company", /\bwhich (?:company|subsidiary).{0,20}appl|지원(?:하[가-힣]{1,3}|할)? ?(?:회사|계열사)/],
  [
    "role",
    compilePattern(String.raw`\b(?:which|what) (?:\w+ )?(?:role|position|job|team|department|opening|track)\b(?:\W*$|.{0,40}(?:appl|interest|like|want|prefer))
      |\b(?:role|position|job)\b.{0,20}\bappl(?:y|ied|ying)|\bappl(?:ied|ying) (?:for|to)\b|(?:first|1st) choice
      |(?:지원|희망|응시|모집|원하|관심)[가-힣 ]{0,8}(?:직무|분야|직군|부문|포지션|부서|파트)|(?:직무|분야|직군|부문|포지션|부서|파트|팀)[가-힣]{0,2} ?(?:지원|희망|관심)|1 ?지망`),
  ],
  [
    "ignore",
    /\b(?:upload|attach|major|degree|gpa|employer|certificat\w+|languages?)\b|전공|학과|학점|점수|자격증|어학|첨부|파일/,
  ],
];

export const isQuestionLike = (text: string): boolean =>
  QUESTION.test(text) || (text.length < 40 && ESSAY_TITLE.test(text));

export function analyzePhrasing(header: string): HeaderPhrasing {
  const fullText = header.slice(0, MAX_HEADER_LENGTH).toLowerCase();
  const text = stripRemarks(fullText).replaceAll("_", " ");
  const isQuestion = QUESTION.test(text) || QUESTION.test(fullText);
  const hasTopic = ESSAY_TOPIC.test(text);
  const isMultipleChoice =
    MULTIPLE_CHOICE.test(fullText) && !/서술|기술[하해]|설명|and (?:explain|describe|tell)/.test(text);
  const asksQuantity = QUANTITY.test(text);
  const hasVerb = ESSAY_VERB.test(fullText);
  const isClosedEnded = isMultipleChoice || asksQuantity || YES_OR_NO.test(text);
  const isStaffField =
    STAFF_MARK.test(fullText) ||
    (!isQuestion && NOTE.test(fullText) && !APPLICANT_NOTE.test(text)) ||
    (!isQuestion && STAFF_LABEL.test(fullText) && !APPLICANT_TITLE.test(text));
  return {
    isQuestion,
    isOpenEnded:
      !isMultipleChoice &&
      (hasTopic || (hasVerb && !asksQuantity) || (isQuestion && !isClosedEnded && WEAK_TOPIC.test(text))),
    hasEssayTopic: hasTopic,
    addressesReader: /\byour?\b|본인|귀하|자신|당신/.test(text),
    isClosedEnded,
    isMultipleChoice,
    isPrivate: isStaffField || CONSENT.test(text) || (PROTECTED.test(text) && !hasTopic && !REFLECTION.test(text)),
    isStaffField,
    mentionedKind: MENTIONS.find(([, pattern]) => pattern.test(text))?.[0],
  };
}
