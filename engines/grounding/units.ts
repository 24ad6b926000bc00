export interface Unit {
  /** Two numbers compare only within a dimension. "" is a bare number, which fits any. */
  dimension: string;
  size: number;
}

const DAY = 86_400;
/** The first match wins, so "%p" comes before "%" and 개월 before 개. */
const SPELLINGS: [pattern: string, dimension: string, size?: number][] = [
  ["(?:%|퍼센트) ?(?:p\\b|포인트)|percent(?:age)?[ -]points?|pp\\b", "percentage points"],
  ["%|퍼센트|프로(?![젝그세])|per ?cent\\b", "percent"],
  ["points?\\b|포인트|점", ""],
  ["학년", "grade"],
  ["년|해(?![가-힣])|years?\\b", "months", 12],
  ["decades?\\b", "months", 120],
  ["개월|달(?![러성])|months?\\b", "months"],
  ["학기|semesters?\\b", "semesters"],
  ["분기|quarters?\\b", ""],
  ["주|weeks?\\b", "seconds", 7 * DAY],
  ["일|(?:(?:working|business) )?days?\\b", "seconds", DAY],
  ["시간|(?:hours?|hrs?)\\b", "seconds", 3600],
  ["분|(?:minutes?|mins?)\\b", "seconds", 60],
  ["밀리초|(?:milliseconds?|ms)\\b", "seconds", 0.001],
  ["초|(?:seconds?|secs?)\\b", "seconds"],
  ["원|won\\b|krw", "won"],
  ["달러|dollars?\\b|usd", "dollars"],
  ["유로|euros?\\b", "euros"],
  ["파운드|pounds?\\b", "pounds"],
  ["배|x\\b|fold\\b", "times"],
  ["times\\b", ""],
  ["위|등|(?:place|prize)\\b", "rank"],
  ["kg\\b|킬로그램|kilograms?\\b", "grams", 1e3],
  ["톤|ton(?:ne)?s?\\b", "grams", 1e6],
  ["gb\\b|gigabytes?\\b", "gigabytes"],
  ["tb\\b|terabytes?\\b", "gigabytes", 1e3],
  ["명|사람", "people"],
  ["개|건|곳|회|번|차례|가지|군데|대|권|편|종|(?:[a-z]{3,20}[^\\Wsu]s|people|staff)\\b", "things"],
];
const UNITS = SPELLINGS.map(([pattern, dimension, size = 1]) => ({
  pattern: new RegExp(`^[여+]?[ -]?(?:${pattern})`, "i"),
  dimension,
  size,
}));

/** The unit that `text` opens with. */
export function readUnit(text: string): Unit & { written: string } {
  const { pattern, dimension = "", size = 1 } = UNITS.find((unit) => unit.pattern.test(text)) ?? {};
  return { dimension, size, written: (pattern && text.match(pattern)?.[0]) ?? "" };
}
