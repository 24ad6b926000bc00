import { findSpans, type Span } from "./span.ts";

const { raw } = String;
const DASH = "[-‐‑‒–—―−ㅡ~_./]";
const SEPARATOR = raw`(?:[ \t|]{0,5}${DASH}[\s|]{0,5}|[\s|]{1,5})`;
const SERIAL_DIGIT = raw`[\d*xX●○#]`;
/** The birth date, with `gap` between all its digits and `pairGap` between year, month and day. */
const buildDate = (gap: string, pairGap = gap): string =>
  [raw`\d${gap}\d`, `(?:0${gap}[1-9]|1${gap}[0-2])`, raw`(?:0${gap}[1-9]|[12]${gap}\d|3${gap}[01])`].join(pairGap);
/** Forms have a box for each digit, which a table gives as cells. */
const BOX = raw`(?: ?\| ?|[ \t]{1,2})`;
const SPELLINGS = [
  `${buildDate("", "[. ]?")}${SEPARATOR}[1-8]${SERIAL_DIGIT}{6}`,
  `${buildDate(BOX)}${SEPARATOR}[1-8](?:${BOX}${SERIAL_DIGIT}){6}`,
  // With no separator, a whole cell or a part of a file name does not match, because ids have 13 digits too.
  raw`(?<![\w/-])(?!^\d{13}$)${buildDate("")}[1-8]${SERIAL_DIGIT}{6}(?![\w/]|\.\w)`,
];
const RESIDENT_NUMBER = new RegExp(raw`(?<![\d+]|\d[-.,])(?:${SPELLINGS.join("|")})(?!\d|[-.,]\d)`, "g");
/** After its label, a mistyped or partial number matches too. */
const LABELLED =
  /(?<=(?:주 ?민|외국인) ?(?:등 ?록)? ?번 ?호[은는:|)\s]{0,5})\d\d[ .]?\d\d[ .]?\d\d[^\d\n가-힣]{0,3}\d[\d*]{0,7}/g;
const SPLIT = /(?<=뒷 ?자리[는은가:]? ?)[1-8]\d{6}(?!\d)|(?<=번호 앞 ?자리[는은가:]? ?)\d{6}(?!\d)/g;
/** Bar codes and amounts have 13 digits too. */
const OTHER_NUMBER_BEFORE =
  /(?:로트|바코드|주문|송장|상품|제품|법인|ISBN|EAN|barcode|order|invoice|tracking)[^\d\n]{0,10}$|[$₩]$/i;

/** Korean resident and foreigner registration numbers. */
export function findResidentNumbers(text: string): Span[] {
  if (!/[\d０-９](?:[ |\t.]{0,3}[\d０-９]){5}/.test(text)) return [];
  const ascii = text.replace(/[０-９－]/g, (character) => character.normalize("NFKC"));
  const unlabelled = findSpans(ascii, RESIDENT_NUMBER).filter(
    ([start, end]) =>
      !OTHER_NUMBER_BEFORE.test(ascii.slice(Math.max(0, start - 20), start)) &&
      !/^ ?원/.test(ascii.slice(end, end + 2)),
  );
  const starts = new Set(unlabelled.map(([start]) => start));
  return [
    ...unlabelled,
    ...[LABELLED, SPLIT].flatMap((pattern) => findSpans(ascii, pattern)).filter(([start]) => !starts.has(start)),
  ].sort((a, b) => a[0] - b[0]);
}

export function redactResidentNumbers(text: string): string {
  let [blanked, offset] = ["", 0];
  for (const [start, end] of findResidentNumbers(text)) {
    if (start < offset) continue;
    blanked += `${text.slice(offset, start)}******-*******`;
    offset = end;
  }
  return blanked + text.slice(offset);
}
