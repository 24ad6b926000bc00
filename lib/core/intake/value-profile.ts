import { compilePattern } from "./header-phrasing.ts";

export type ValueShape = (typeof SHAPES)[number][0];

/** Statistics of a column's cells, from a bounded sample. */
export interface ValueProfile {
  /** Of the whole column. */
  filledCount: number;
  /** Evenly spaced cells, truncated, excluding placeholders. */
  samples: string[];
  meanLength: number;
  /** The shape that most samples have. */
  shape?: ValueShape;
  /** The samples that are prose and have no shape. */
  prose: string[];
  distinctShare: number;
}

const MAX_SAMPLES = 200;
const MAX_SAMPLE_LENGTH = 600;
const MAX_FIELD_LENGTH = 300;
export const ESSAY_LENGTH = 60;

const PLACEHOLDER =
  /^(?:[-–—._?x]{1,3}|n\/a|none|null|nil|unknown|other|anonymous|익명|기타|없음|없습니다|해당 ?(?:사항 ?)?없음|미입력)\.?$/i;
const SPREADSHEET_ERROR =
  /^(?:#(?:NAME\?|N\/A|GETTING_DATA|DIV\/0!|(?:REF|VALUE|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|UNKNOWN|CONNECT|BUSY|ERROR|UNCALCULATED)!)|Err:5\d\d)$/;
const SENTENCE_END = /[가-힣](?:[다요죠][.!?]|니다|[어아해네에예]요(?![가-힣]))|\p{L}{2}[.!?]["”)]?$|\p{Ll}{4}[.!?]\s/u;

export const isSpreadsheetError = (cell: string): boolean => cell.length < 16 && SPREADSHEET_ERROR.test(cell);
export const isPlaceholder = (cell: string): boolean => PLACEHOLDER.test(cell) || isSpreadsheetError(cell);
export const hasSentence = (text: string): boolean => SENTENCE_END.test(text);

const SHAPES = [
  ["email", /^(?:[^\s@,;]+@[^\s@,;.]+\.[^\s@,;]+(?:[\s,;]+|$))+$/],
  ["residentNumber", /^(?:\*{6}-\*{7}|\d\d(?:0[1-9]|1[0-2])[0-3]\d(?:[1-4]\d{6}|-[1-8]\**))$/],
  [
    "phone",
    /^'?(?:01[016-9][-. ]?\d{3,4}[-. ]?\d{4}|\+\d[\d ().-]{7,20}|\(?(?:0\d{1,2}|[2-9]\d\d)[-.) ]{1,2}\d{3,4}[-. ]\d{4})$/,
  ],
  ["link", /^(?:(?:https?:\/\/|www\.|(?:[a-z\d-]+\.){1,3}[a-z]{2,}\/)\S*(?:\s+|$))+$/i],
  ["file", /^[^\n]{1,120}\.(?:pdf|docx?|hwpx?|pptx?|zip|jpe?g|png|txt)(?: ?\(\S+\))?$/i],
  [
    "date",
    /^(?:\d{4} ?[-./년] ?\d\d? ?[-./월] ?\d\d?|\d\d?[-./]\d\d?[-./]\d{2,4}|[a-z]{3,9} \d\d?,? \d{4}|\d\d? [a-z]{3,9} \d{4})(?:[\d\s:.,+()TZ일월화수목금토-]|오[전후]|[AP]M|GMT|UTC|KST)*$/i,
  ],
  [
    "number",
    /^[$₩€£]?\d[\d\s.,/%+~–-]*(?:k|years?|months?|weeks?|년|개월|점|세|살|만 ?원)?(?: ?(?:이상|이하|미만))?$/i,
  ],
  ["gender", /^(?:[남여][자성]?(?:입니다\.?)?|(?:fe)?male|(?:wo)?man|non-?binary|prefer not to \w+)$/i],
  [
    "consent",
    compilePattern(String.raw`^(?:yes|no|y|n|true|false|(?:dis)?agreed?|accepted|checked|예|네|아니[오요]|있음|있습니다|[미비]?동의함?|확인)[.!]?$
      |^(?:(?:strongly|somewhat|very|neither agree nor) (?:(?:dis)?agree|(?:un)?likely|(?:un)?comfortable)|neutral|(?:매우 |전혀 )?그렇(?:다|지 않다)|보통이다|[네예],? 알겠습니다)\.?$
      |^(?:yes,? )?i (?:do not |don't )?(?:(?:agree|consent|accept)(?:\W*$| to (?:the|my|have|be))|(?:hereby|certify|acknowledge|declare|authori[sz]e)\b)
      |^(?:yes,? )?i (?:have read|confirm|understand|accept)\b.*\b(?:policy|notice|terms|information|data)\b
      |^(?:.{0,10}|[^.]*(?:개인 ?정보|수집|내용|사항|사실)[^.]*)(?:동의|확인|서약)(?:합니다|함|하지 않습니다|(?:했|하였)습니다)\.?$`),
  ],
  [
    "address",
    compilePattern(String.raw`^(?:\(?\d{5}\)? )?(?:서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충청|충[북남]|전라|전[북남]|경상|경[북남]|제주)\S* \S+[시군구](?: |$)
      |^\S+[시군구] .*[로길] ?\d|^(?:(?:flat|apt|unit) \w+,? )?\d+\w? (?:\S+ ){1,3}(?:st|street|ave|avenue|rd|road|lane|ln|drive|dr|blvd|way|court|close)\b`),
  ],
  [
    "school",
    /^.{0,40}(?:[가-힣](?:대학교|대학원|대학|고등학교)(?![가-힣])|\b(?:University|College|Institute of|High School)\b).{0,40}$/,
  ],
] as const;

export function findShape(cell: string): ValueShape | undefined {
  if (cell.length > MAX_FIELD_LENGTH) return undefined;
  const shape = SHAPES.find(([, pattern]) => pattern.test(cell))?.[0];
  // A sentence may open with an address or name a school.
  return (shape === "address" || shape === "school") && hasSentence(cell) ? undefined : shape;
}

function isProse(text: string): boolean {
  const wordCount = text.split(/\s+/).length;
  if (hasSentence(text)) return wordCount >= 3 || text.length >= 20;
  // The ticked boxes of a multiple-choice question.
  const optionCount = text.split(/[;,|]/).length;
  if (optionCount > 1 && wordCount / optionCount <= 4 && !text.includes("\n")) return false;
  return text.length >= ESSAY_LENGTH || wordCount >= 7;
}

export const computeShare = (values: string[], predicate: (value: string) => boolean): number =>
  values.filter(predicate).length / (values.length || 1);

export function computeValueProfile(rows: string[][], column: number): ValueProfile {
  const filled = rows.filter((row) => row[column]);
  const sampleCount = Math.min(filled.length, MAX_SAMPLES);
  const samples = Array.from({ length: sampleCount }, (_, index) =>
    (filled[Math.floor((index * filled.length) / sampleCount)]?.[column] ?? "").slice(0, MAX_SAMPLE_LENGTH),
  ).filter((cell) => !isPlaceholder(cell));
  const byShape = Map.groupBy(samples, findShape);
  return {
    filledCount: Math.round((filled.length * samples.length) / (sampleCount || 1)),
    samples,
    meanLength: samples.reduce((sum, cell) => sum + cell.length, 0) / (samples.length || 1),
    shape: [...byShape].find(([, group]) => group.length >= 0.6 * samples.length)?.[0],
    prose: byShape.get(undefined)?.filter(isProse) ?? [],
    distinctShare: new Set(samples).size / (samples.length || 1),
  };
}
