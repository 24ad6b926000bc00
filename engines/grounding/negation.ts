import { extractStems as plainStems } from "#engines/essay/terms";

/** "Did not meet" must find "met". */
const IRREGULAR = new Map(
  `met:meet won:win led:lead built:build made:make took:take wrote:write ran:run got:get gave:give told:tell
  found:find sold:sell kept:keep lost:lose paid:pay sent:send left:leave grew:grow taught:teach hid:hide`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const extractBaseStems = (text: string): string[] =>
  plainStems(text.replace(/[a-z]+/g, (word) => IRREGULAR.get(word) ?? word));

const NEGATED = [
  /(?:\bnot|n['’]t|\bnever|\bcannot|\bfailed to|\bunable to) (?:(?:\w+ly|be|been|able to|ever|yet|have) ){0,2}([a-z]+)/gi,
  /(?<![가-힣])([가-힣]{1,12})지[는도]? ?(?:않|못)/g,
  /(?<![가-힣])([가-힣]{2,12}) (?:하지|되지)[는도]? ?(?:않|못)/g,
  /(?<![가-힣])(?:안|못) ([가-힣]{2,12})/g,
  /(?<![가-힣])([가-힣]{2,12})[이가은는도] 없[었습다]/g,
];
/** Any expression that may imply negation. If one is present, the check is inconclusive and passes. */
const NEGATIVE =
  /n['’]t\b|\b(?:not?|never|none|neither|nor|nobody|nothing|cannot|without|instead|rather|despite|zero|un(?!d|i)\w+|(?:fail|lack|miss|refus|declin|avoid|prevent|stopp|struggl|reject|resist|persist)\w*|short)\b|않|못|없|아[니닌]|(?<![가-힣])(?:안 |[미무불비][가-힣])|실패|대신|거절|거부|부족|어려|놓[치쳤]|탈락|방지|막[았아]|그[쳤치]/i;
const NOT_ONLY = /\bnot (?:only|just)\b|[가-힣]{1,12}지 않고/gi;

const findNegatedStems = (text: string): string[] =>
  NEGATED.flatMap((pattern) =>
    Array.from(text.replace(NOT_ONLY, "").matchAll(pattern)).flatMap(([, word = ""]) => extractBaseStems(word)),
  );

/** Whether `denial` denies, and nowhere affirms, something that `statement` says with no hint of a negative. */
function isContradiction(denial: string, statement: string): boolean {
  if (NEGATIVE.test(statement)) return false;
  const [said, all, denied] = [
    new Set(extractBaseStems(statement)),
    extractBaseStems(denial),
    findNegatedStems(denial),
  ];
  const countOccurrences = (list: string[], stem: string): number => list.filter((other) => other === stem).length;
  return [...new Set(denied)].some(
    (stem) => said.has(stem) && countOccurrences(all, stem) <= countOccurrences(denied, stem),
  );
}

export const hasFlippedNegation = (claim: string, source: string): boolean =>
  isContradiction(source, claim) || isContradiction(claim, source);
