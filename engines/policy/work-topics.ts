import { ILLNESS_EN, ILLNESS_KO, joinPatterns, matchWords, RELATIVE_KO, toRegExp } from "./pattern.ts";

const TRAIT_KO = joinPatterns(
  /결혼|[기미비이]혼|임신|출산|육아(?: ?휴직)?|자녀|아이들?|나이|연세|성별|외모|체중|몸무게|다이어트|흡연|음주|장애/,
  /종교|신앙|기독교|불교|이슬람|교회|성당|국적|인종|고향|사투리|노조|노동 ?조합|성소수자|다문화 ?가정|정치 ?성향/,
  /재산|자산|부채|대출|신용 ?(?:등급|점수|불량)|건강(?: ?상태)?|주민(?:등록)? ?번호|여권 ?번호|생년월일|배우자|남편/,
  RELATIVE_KO,
  ILLNESS_KO,
);
const OTHERS_KO = joinPatterns(
  /고객|손님|소비자|사용자|이용자|민원인|환자|승객|회원|어르신|노인|아동|학생|수강생|주민|거래처|바이어/,
  /동료|[팀조직]원|상사|선배|후배|부하|근로자/,
);
const BUSINESS_KO = joinPatterns(
  /시장|산업|업계|업체|상품|제품|용품|식품|보험|서비스|마케팅|브랜드|플랫폼|앱|정책|제도|캠페인|콘텐츠|데이터|통계/,
  /단위|세대|대상|타[깃겟]|친화|치료제|예방|진단 ?키트|연구|센터|[율률]|지원 ?(?:사업|금)/,
);
/** What joins a trait to the noun it describes: 나이가 "많은" 고객. Never a clause's end, as in 결혼하면 고객은. */
const DESCRIBES_KO = /[가-힣]{0,3}(?:[한인둔른린진픈운쁜난신]|[있없하앓다겪키]는|다니는|[많적낮높않같]은)/;

const TRAIT_EN = joinPatterns(
  /pregnan(?:t|cy)|married|marriage|divorced?|[mp]aternity(?: leave)?|child ?care|day ?care|children|kids|family/,
  /religio(?:n|ns|us)|church|gay|lesbian|transgender|lgbtq?|disabled|ethnicity|nationality|citizenship|accents?/,
  /(?:mental )?health|medications?|medical (?:history|records?)|sexual orientation|bankruptcy|credit|debt|age|gender/,
  /criminal (?:records?|history)|social security numbers?|dates? of birth|(?:labou?r|trade) union|military/,
  ILLNESS_EN,
);
const OTHERS_EN =
  /(?:customer|client|user|patient|guest|student|resident|passenger|colleague|co-?worker|teammate|team member|employee)s?/;
const BUSINESS_EN = joinPatterns(
  /(?:product|market|app|service|platform|program(?:me)?|campaign|project|clinic|ward|cent(?:er|re)|check|metric)s?/,
  /polic(?:y|ies)|industry|sector|data|research|risk|model(?:s|ling)?|dashboards?|monitoring|awareness|business unit/,
);

const WORK_TOPIC = new RegExp(
  joinPatterns(
    toRegExp`${TRAIT_KO}(?:[이가을를에]? ?(?:본인보다 |자신보다 |나보다 )?${DESCRIBES_KO})? ?${OTHERS_KO}`,
    toRegExp`${TRAIT_KO} ?(?:관련 )?${BUSINESS_KO}`,
    toRegExp`${OTHERS_KO}(?:[들분님]{0,2}(?:의|[이가]|에게)?) ${TRAIT_KO}`,
    toRegExp`${RELATIVE_KO} ?(?:같[은이]|처럼|뻘)|(?:엄마|아빠)들|(?:어머|아버)님들`,
    /나이 ?(?:차이?|대별)|(?:종교|국적|성별|인종|나이)[이가와과에]? ?(?:다양|(?:상관|관계) ?없)|노조와의? ?(?:협상|교섭)/,
    /(?:성별|나이|인종|국적)(?:[과와,] ?(?:성별|나이|인종|국적))?(?:에 따[라른]|별)/,
    matchWords(
      toRegExp`${TRAIT_EN}[ -](?:${OTHERS_EN}|${BUSINESS_EN})\b`,
      toRegExp`${OTHERS_EN}(?:'s?| with| on| who (?:is|was|are|were|has|had|have)(?: on)?) (?:an? |different )?${TRAIT_EN}`,
      toRegExp`${TRAIT_EN} of (?:an? |the |your |our )?${OTHERS_EN}`,
      /family of \w{1,20}s\b|(?:with|for) (?:a|the) (?:labou?r|trade) union|(?:tech|technical) debt/,
    ),
  ),
  "gi",
);

/** Replaces traits that refer to other people or to a line of business. The length of `text` is preserved. */
export const hideWorkTopics = (text: string): string => text.replace(WORK_TOPIC, (found) => "_".repeat(found.length));
