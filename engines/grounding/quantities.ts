import { readUnit, type Unit } from "./units.ts";

export interface Quantity extends Unit {
  written: string;
  value: number;
  /** Set for a word that may not be a count, such as "one" or "첫". It can support a number, and needs no support itself. */
  loose?: boolean;
  /** "Halved" or "두 배" is also supported by two figures in that ratio. */
  ratio?: number;
}

const indexWords = (words: string, first: number, step = 1): [string, number][] =>
  words.split(" ").map((word, position) => [word, first + position * step]);
const ENGLISH = new Map([
  ...indexWords("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 0),
  ...indexWords("sixteen seventeen eighteen nineteen", 16),
  ...indexWords("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
]);
const NATIVE = new Map([
  ...indexWords("한 두 세 네 다섯 여섯 일곱 여덟 아홉", 1),
  ...indexWords("열 스물 서른 마흔 쉰", 10, 10),
  ...indexWords("스무", 20),
  ...indexWords("석 넉", 3),
]);
const ORDINALS = new Map(indexWords("first second third fourth fifth sixth seventh eighth ninth tenth", 1));
const DAYS = new Map([
  ...indexWords("하루 이틀 사흘 나흘 닷새", 1),
  ...indexWords("열흘 보름", 10, 5),
  ...indexWords("일주일", 7),
]);
const SMALL = new Map([...ENGLISH, ...NATIVE, ...ORDINALS, ...indexWords("일 이 삼 사 오 육 칠 팔 구", 1)]);
const SCALES = new Map(
  Object.entries({ 십: 10, dozen: 12, 백: 100, hundred: 100, 천: 1e3, thousand: 1e3, k: 1e3, 만: 1e4 }).concat(
    Object.entries({ million: 1e6, m: 1e6, 억: 1e8, billion: 1e9, b: 1e9, bn: 1e9, 조: 1e12 }),
  ),
);
const CURRENCIES: Record<string, string> = { $: "dollars", "€": "euros", "£": "pounds", "₩": "won" };

const joinAlternatives = (words: Map<string, number>): string =>
  [...words.keys()].sort((a, b) => b.length - a.length).join("|");
const FIGURE = String.raw`\d{1,15}(?:,\d{3}(?!\d)){0,5}(?:\.\d{1,9})?`;
const SCALE = "(?:hundred|thousand|million|billion|dozen)";
const KOREAN_SCALE = "(?:[십백천만억]|조(?= ?[원\\d])){1,3}";
/** The 2500 of "1만 2500원". Only its unit tells it from the next number, as in "1만 2023년". */
const REMAINDER = String.raw` ?(?:\d,)?\d{1,4}(?=여? ?(?:[원명건회]|개(?!월)|달러))`;
const COUNTER =
  "(?:명|사람|분(?![야석기위])|개(?![발선인념최])|달(?![성라리])|번|가지|차례|배(?![우운웠송포])|시간|곳|군데|학기|건(?![강설축])|권|편|주(?![요제문도])|해(?![가-힣]))";
const NUMBER = new RegExp(
  [
    // Digits inside a name (S3, B2B) are left to the name check.
    `(?<![a-z\\d])(?:(?:${FIGURE}여?${KOREAN_SCALE} ?){0,3}${FIGURE}여?${KOREAN_SCALE}(?:${REMAINDER})?|${FIGURE}(?:[ -]${SCALE}|(?:[kmb]|bn)\\b|(?:st|nd|rd|th)\\b)?)`,
    `\\b(?:${joinAlternatives(ENGLISH)}|a(?= ${SCALE}))(?:-(?:${joinAlternatives(ENGLISH)})\\b|[ -]${SCALE}(?:(?: and)? (?:${joinAlternatives(ENGLISH)})\\b)?){0,4}(?:\\b|(?=fold))`,
    `\\b(?:${joinAlternatives(ORDINALS)})\\b`,
    `(?<![가-힣])(?:(?:${joinAlternatives(NATIVE)}){1,2}|(?:[이삼사오육칠팔구]?[십백천만억]){1,4})(?=여? ?${COUNTER}|여? 원)`,
  ].join("|"),
  "gi",
);
const PARTS = new RegExp(`${FIGURE}|[a-z]+|${joinAlternatives(NATIVE)}|[가-힣]`, "g");

/** "1억 2천만" and "two hundred and fifty" are sums of scaled groups. */
function evaluateNumber(written: string): number {
  let [total, group, digit] = [0, 0, 0];
  for (const part of written.toLowerCase().match(PARTS) ?? []) {
    const scale = SCALES.get(part);
    if (!scale) digit += SMALL.get(part) ?? (Number(part.replaceAll(",", "")) || 0);
    else if (scale < 1e3 || part === "천") [group, digit] = [group + (digit || 1) * scale, 0];
    else [total, group, digit] = [total + (group + digit || 1) * scale, 0, 0];
  }
  return total + group + digit;
}

function readNumber(text: string, { 0: figure, index }: RegExpExecArray): Quantity {
  const after = text.slice(index + figure.length, index + figure.length + 30);
  const [, halfBefore, rest = after] = after.match(/^( and a half)(.*)/s) ?? [];
  const unit = readUnit(rest);
  const half =
    halfBefore ?? (unit.written && rest.slice(unit.written.length).match(/^ 반(?![가-힣]{2})|^ and a half/)?.[0]);
  const value = evaluateNumber(figure) + (half ? 0.5 : 0);
  const isYear = value >= 1900 && value <= 2100 && unit.size === 12;
  // 여덟 분 are people, and 8분 are minutes.
  const isHonorific = NATIVE.has(figure) && unit.written.endsWith("분");
  const dimension = CURRENCIES[text.charAt(index - 1)] ?? (isYear ? "" : isHonorific ? "people" : unit.dimension);
  const isArticle =
    /^(?:one|한)$/i.test(figure) && (!/months|seconds|percent/.test(dimension) || /해/.test(unit.written));
  return {
    written: figure + (halfBefore ?? "") + unit.written,
    value,
    dimension,
    size: isYear || isHonorific ? 1 : unit.size,
    loose: isArticle || /^zero$/i.test(figure) || (ORDINALS.has(figure.toLowerCase()) && dimension !== "rank"),
    ratio: dimension === "times" ? value : undefined,
  };
}

const IDIOMS: [RegExp, Omit<Quantity, "written">][] = [
  [
    /\bhalv(?:ed?|ing)\b|\b(?:by|in) half\b|절반|(?<![가-힣])반으로/gi,
    { value: 50, dimension: "percent", size: 1, ratio: 2 },
  ],
  [/\bhalf\b/gi, { value: 50, dimension: "percent", size: 1, loose: true }],
  [/\bdoubl(?:ed|ing)\b(?!-)/gi, { value: 2, dimension: "times", size: 1, ratio: 2 }],
  [/\btripl(?:ed|ing)\b/gi, { value: 3, dimension: "times", size: 1, ratio: 3 }],
  [/\btwice\b/gi, { value: 2, dimension: "", size: 1, ratio: 2 }],
  [/\b(?:both|pair|couple|double)\b|둘/gi, { value: 2, dimension: "", size: 1, loose: true }],
  [/\b(?:once|single)\b|첫|하나/gi, { value: 1, dimension: "things", size: 1, loose: true }],
  [/\bwon\b(?! second| third| \d)|우승|수석/gi, { value: 1, dimension: "rank", size: 1, loose: true }],
  [/\b(?:no|none)\b|없|무사고/gi, { value: 0, dimension: "", size: 1, loose: true }],
  [/\ba quarter\b/gi, { value: 25, dimension: "percent", size: 1, loose: true }],
  [/\bhalf a year\b|반 ?년/gi, { value: 6, dimension: "months", size: 1 }],
  [/연간|\b(?:annual|yearly)/gi, { value: 12, dimension: "months", size: 1, loose: true }],
  [/(?<![가-힣\d])월(?:간|평균)? |\bmonthly/gi, { value: 1, dimension: "months", size: 1, loose: true }],
  [/(?<![가-힣\d])주간? |\bweekly/gi, { value: 7, dimension: "seconds", size: 86_400, loose: true }],
  [/\bhalf an hour\b/gi, { value: 30, dimension: "seconds", size: 60 }],
  [/\ba year and a half\b/gi, { value: 18, dimension: "months", size: 1 }],
];

/** Every number in a text, in figures or in words, with its unit. */
export function findQuantities(text: string): Quantity[] {
  const numbers = Array.from(text.matchAll(NUMBER), (match) => readNumber(text, match));
  const idioms = IDIOMS.flatMap(([pattern, quantity]) =>
    (text.match(pattern) ?? []).map((written) => ({ ...quantity, written })),
  );
  const days = (text.match(new RegExp(joinAlternatives(DAYS), "g")) ?? []).map((written) => ({
    ...readUnit("일"),
    written,
    value: DAYS.get(written) ?? 0,
    loose: written === "하루",
  }));
  const ones = Array.from(text.matchAll(/(?:\b(?:an?|every|each|per) |매)(?=(.{1,12}))/gi), ([, after = ""]) => ({
    ...readUnit(after),
    value: 1,
    loose: true,
  }));
  return [...numbers, ...idioms, ...days, ...ones.filter(({ dimension }) => dimension)];
}
