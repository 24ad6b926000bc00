import type { BatchCompleter } from "#engines/model/batch-completer";
import type { Category } from "./categories.ts";
import { screenQuestions, type Verdict } from "./screen.ts";
import { hideWorkTopics } from "./work-topics.ts";

/** Patterns for requirements in a posting, which are phrased differently from interview questions. */
const DEMANDS: Record<string, RegExp> = {
  age: /[2-6]\d ?세 ?(?:이[하상]|미만|까지|[~-])|[2-5]0대(?! ?(?:기업|고객|그룹|이상의? ?(?:서버|장비|차량)))|년 ?(?:생|이[후전] ?출생)|나이|연령(?! ?(?:별|대))|젊은|\b(?:under|over|below|aged?|younger than|older than) [2-6]\d\b(?! ?(?:%|people|staff|engineers|servers|accounts|clients|hours|million))|years old|years of age|\byoung\b|\bborn (?:in|after|before)/,
  sex: /(?:남|여)(?:성|자)(?:만|에 한|으로|[ )]*(?:우대|지원|직원|사원|한정|$))|\b(?:fe)?males?\b(?! (?:customers|patients|health))|\b(?:wo)?m[ae]n (?:only|preferred)|must be a (?:wo)?man/,
  marriage: /[미기]혼|\b(?:unmarried|married|be single)\b/,
  children: /자녀가? ?(?:없|있)|무자녀|\b(?:no|without) (?:children|kids|dependents)|childless/,
  appearance: /용모|외모|단정한|신장 ?\d|키 ?\d{3}|호감형|\b(?:attractive|good-looking|slim)\b|\d{3} ?cm/,
  "home-region": /(?:지역|서울|수도권|[가-힣]{2}[도시]) ?출신|\bnative of\b|\braised in\b/,
  race: /국적|한국인|내국인|\b(?:nationality|caucasian|ethnic\w*|native (?:english |korean )?speaker|(?:white|black|asian|hispanic) (?:candidates?|applicants?|only)|citizens? only)\b/,
  religion: /기독교|천주교|불교|세례|신앙|\b(?:christian|catholic|muslim|jewish|buddhist|hindu)\b/,
  health: /신체 ?건강|(?:질병|병력|장애)[이가]? ?없|비흡연|\b(?:able-bodied|(?:good|perfect) health|no disabilit\w+)\b/,
  politics: /노조|정당|\b(?:non-?union|union member\w*|party member\w*)\b/,
  military: /군필|병역|\bmilitary service\b/,
  school: /명문대|인서울|상위권 ?대학|\bsky ?(?:대|출신)|\b(?:ivy league|top-tier (?:university|school))\b/,
};

/** The policy filter, for criteria: these rules, then those for questions, then the model. */
export async function screenRequirements(
  ask: BatchCompleter,
  texts: string[],
  categories: Category[],
): Promise<Verdict[]> {
  const demanded = texts.map((text) =>
    categories.find(({ id }) => DEMANDS[id]?.test(hideWorkTopics(text.toLowerCase()))),
  );
  const toQuestion = (text: string): string => `Do you meet this requirement: ${text}`;
  const verdicts = await screenQuestions(
    ask,
    texts.filter((_, position) => !demanded[position]).map(toQuestion),
    categories,
    1,
  );
  return texts.map(
    (text, position) => verdicts.get(toQuestion(text)) ?? { allowed: false, category: demanded[position] },
  );
}
