/** A template tag that embeds patterns: toRegExp`your ${RELATIVE}`. Policy patterns use bounded repetition, to stay linear. */
export const toRegExp = (text: TemplateStringsArray, ...parts: RegExp[]): RegExp =>
  new RegExp(String.raw(text, ...parts.map(({ source }) => `(?:${source})`)));

export const joinPatterns = (...alternatives: RegExp[]): RegExp =>
  new RegExp(alternatives.map(({ source }) => source).join("|"));

/** English alternatives, each of which must begin a word. */
export const matchWords = (...alternatives: RegExp[]): RegExp => toRegExp`\b${joinPatterns(...alternatives)}`;

/** `\b` does not match beside Hangul. */
const START = /(?<![가-힣])/;
export const END = /(?![가-힣])/;

/** Korean alternatives, each of which must begin a word: 실무교육 contains 무교, and 도전정신과 contains 정신과. */
export const matchKoreanWords = (...alternatives: RegExp[]): RegExp =>
  toRegExp`${START}${joinPatterns(...alternatives)}`;

export const RELATIVE_KO = joinPatterns(
  /[조시]?부모님?|[할홀]?아버[지님]|아부지|홀?어머[니님]|할머[니님]|아빠|엄마|[부모]친(?!화)|양친/,
  /친?형제|자매|남매|가족(?! ?(?:여행|행사|모임))|식구|친인?척|삼촌|오빠|누나|언니|[남여]?동생|형님/,
);
export const RELATIVE_EN = joinPatterns(
  /(?:grand|step)?(?:parents|father|mother)|parent(?! (?:company|process|class|node|org))|dad|m[ou]m/,
  /spouse|husband|wife|siblings?|brothers?|sisters?(?! (?:company|team))|uncle|aunt|family|relatives/,
);
export const ILLNESS_KO = joinPatterns(
  /지병|질[병환]|투병|난치병|희귀병|유전병|불치병|치매|당뇨|고혈압|백혈병|뇌졸중|뇌출혈|뇌경색|심장병|간염|결핵|천식/,
  /우울증|조울증|조현병|공황 ?장애|불안 ?장애|자폐|난독증|뇌전증|허리 ?디스크|색[맹약]/,
  toRegExp`${START}(?:위|간|폐|대장|유방|갑상선|췌장|혈액)?암(?:[이을에]|으로|${END})`,
);
export const ILLNESS_EN = joinPatterns(
  /disabilit(?:y|ies)|illness(?:es)?|diseases?|disorders?|impairments?|handicaps?/,
  /(?:medical|health|chronic|heart|mental|physical|pre-?existing) (?:condition|problem|issue)s?/,
  /cancer|diabetes|epilepsy|asthma|hiv|dementia|alzheimer's|depression|adhd|autism|dyslexia|ptsd/,
);
export const FAITH_EN = /christian|catholic|protestant|muslim|jew(?:ish)?|hindu|buddhist|sikh|mormon|atheist/;
