import { type CountryCode, isValidPhoneNumber } from "libphonenumber-js";
import { findSpans, type Span } from "../../essay/span.ts";
import { getContext } from "../pattern.ts";

const { raw } = String;
const GAP = raw`(?: ?[-.)/·_~]\s?|\s{1,2}|[에의] )?`;
const NOT_A_QUANTITY = raw`(?!\d|[.,-]\d{1,3}\b| ?(?:%|원|달러)|[명건개]|[만억] ?[원명건개달])`;
const NUMBER_START = raw`(?<![\d$€£₩#]|\d[.,-])`;

/** Shapes that are phone numbers whether or not such a number is assigned: a mistyped one identifies its owner too. */
const KOREAN = raw`(?<!\d|\d\.)(?:\(?\+?82\)?${GAP}(?:\(0\) ?|0)?(?=1)|\(?\+82\)?${GAP}0?|\((?=0\d{1,2}\))0|0)(?:1[016-9]|2|50\d|[3-7]\d)${GAP}(?!(?:19|20)\d\d[- ]{1,3}(?:20\d\d|\d\d\.)(?<!010.{1,12}))\d{3,4}${GAP}\d{4}`;
const INTERNATIONAL = raw`(?<![\d.-])\(?(?:\+ ?|00(?=[1-9]\d{0,2}[ -]))(?=(?:[-. ()/]{0,3}\d){9})[1-9]\d{0,2}\)?(?:(?:[-./]| ?- | )?\(?\d{1,5}\)?){2,6}`;
const NORTH_AMERICAN = raw`${NUMBER_START}(?:1[-. ])?(?:\(\d{3}\)[-\s]?|[2-9]\d\d(?: ?[-./] ?| )|123-)\d{3}(?: ?[-.]\s?| )\d{4}`;
const TRUNK_PREFIXED = raw`${NUMBER_START}(?=(?:[-. ()/]{0,3}\d){9})\(?0[1-9]\d{0,3}\)?(?:(?:[-./]| [-/] | )\d{2,8}){1,4}`;
const SHAPES = [KOREAN, INTERNATIONAL, NORTH_AMERICAN, TRUNK_PREFIXED].map(
  (source) => new RegExp(source + NOT_A_QUANTITY, "g"),
);
const SPELLED_OUT =
  /(?:[공영][일1][공영]|(?<!\d)010(?=[-. \d]{0,9}[공영일이삼사오육륙칠팔구]{2}))(?:[-. ,에]{0,2}[공영일이삼사오육륙칠팔구\d]){7,8}/g;

/** Any other run of 7 to 15 digits. It needs a cue, or the numbering plan of a country whose numbers have no leading zero. */
const CANDIDATE = new RegExp(raw`${NUMBER_START}\(?\d(?:[-. ]?\(?\d|\) ?\d){6,14}${NOT_A_QUANTITY}`, "g");
const COUNTRIES: CountryCode[] = ["US", "IN", "CN", "ES", "IT", "BR", "MX", "RU", "PL", "PT"];
const CUE =
  /(?:\b(?:call|phone|tel|telephone|mobile|cell|fax|reach(?:ed)?|text|contact|whatsapp|my number)\b|연락처?|전화|휴대폰|핸드폰|[☎📞📱])[^\d.]{0,24}\.? ?$/iu;
const CUE_AFTER = /^ ?(?:번?으?로|에) (?:연락|전화|문자)/;
const REFERENCE =
  /(?:\b(?:cve|shipment|parcel|claim|policy|po|order|part|invoice|ticket|isbn|issn|sku|serial|patent|case|model|batch|lot|version|build|id|doi|reference|ref|tracking|account|item|code|licen[cs]e)(?: (?:no|number))?|(?:주문|송장|운송장|등록|출원|특허|제품|부품|모델|사업자|관리|접수|문서|자격|일련|도면|로트|HS|전표|계좌|예약|품목|공고|과제|승인|오류) ?(?:번호|코드)?[은는]?)[ .:#제-]{1,3}$/i;
/** Dates, ranges of years, and IP addresses. */
const OTHER_NUMBER =
  /^\(?(?:(?:19|20)\d\d(?:[-./ ]{1,3}\d\d?){0,2}[-./ ]{0,3}){1,4}\)?$|^\(?(?:\d\d?[-./ ]){1,2}(?:19|20)\d\d(?![-.]?\d{3})|^(?:\d{1,3}\.){3}\d{1,3}$|^\d{1,3}(?:[ .]\d{3})*[ .]000$|^\d+\.\d{1,2}(?: |$)/;

export function findPhones(text: string): Span[] {
  const spelledOut = findSpans(text, SPELLED_OUT);
  if (!/\d(?:[-. ()/·_~에의]{0,3}\d){6}/.test(text)) return spelledOut;
  const isPlausible = (span: Span): boolean =>
    /^01[016-9]-\d{3,4}-\d{4}$|^0\d(?:\.\d\d){4}$/.test(text.slice(...span)) ||
    !(OTHER_NUMBER.test(text.slice(...span)) || REFERENCE.test(getContext(text, span).before));
  const shaped = SHAPES.flatMap((shape) => findSpans(text, shape));
  const shapedEnds = new Set(shaped.map(([, end]) => end));
  const others = findSpans(text, CANDIDATE).filter((span) => !shapedEnds.has(span[1]) && isPlausible(span));
  return [...spelledOut, ...shaped.filter(isPlausible), ...others.filter((span) => isPhoneNumber(text, span))];
}

function isPhoneNumber(text: string, span: Span): boolean {
  const { before, after } = getContext(text, span);
  if (CUE.test(before) || CUE_AFTER.test(after)) return true;
  const digits = text.slice(...span).replace(/\D/g, "");
  if (digits.length < 9 || digits.length > 11 || /^ (?:[a-z]+s|won|USD|EUR|KRW)\b/.test(after)) return false;
  return digits.startsWith("0") || COUNTRIES.some((country) => isValidPhoneNumber(digits, country));
}
