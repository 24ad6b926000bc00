import type { KnownValue } from "#engines/essay/known-value";
import { findSpans, type Span } from "../essay/span.ts";
import { type Detection, type DetectionKind, toDetections } from "./detection.ts";
import { KOREAN_PLACE } from "./detectors/places.ts";
import { findSchoolMentions } from "./detectors/schools.ts";
import { foldText } from "./fold-text.ts";
import { findName } from "./names/find-name.ts";
import { MONTH, NOUN_END, WORD_START } from "./pattern.ts";

const { raw } = String;
/** A longer cell is prose, and no pattern is built from it. */
const MAX_VALUE_LENGTH = 200;

const FINDERS: Record<KnownValue["kind"], [DetectionKind, (text: string, value: string) => Span[]]> = {
  name: ["name", findName],
  phone: ["contact", findPhone],
  email: ["contact", findEmail],
  link: ["contact", findLink],
  address: ["address", findAddress],
  birthDate: ["age", findDate],
  school: ["school", findSchoolMentions],
  other: ["contact", (text, value) => (value.length > 4 ? findLiteral(text, value) : [])],
};

/** Every mention of a known value in its usual spellings. `text` is folded. */
export function findKnownValue(text: string, { kind, value }: KnownValue): Detection[] {
  const [detectionKind, find] = FINDERS[kind];
  const folded = foldText(value).trim();
  return folded.length > 1 && folded.length <= MAX_VALUE_LENGTH ? toDetections(detectionKind, find(text, folded)) : [];
}

/** Finds `value` as whole words, with any white space between its characters. */
export function findLiteral(text: string, value: string, { matchCase = false } = {}): Span[] {
  const characters = Array.from(value.replace(/\s+/g, ""), RegExp.escape);
  if (!characters.length || !text.toLowerCase().includes(value.charAt(0).toLowerCase())) return [];
  const start = /^[가-힣]/.test(value) ? WORD_START : raw`(?<![A-Za-z\d])`;
  return findSpans(
    text,
    new RegExp(raw`${start}${characters.join(raw`\s{0,2}`)}(?![A-Za-z\d])`, matchCase ? "g" : "gi"),
  );
}

function findPhone(text: string, phone: string): Span[] {
  // The subscriber number is the same with and without a country code, and a spreadsheet drops a leading zero.
  const digits = [...phone.replace(/\D/g, "").slice(-8)];
  if (digits.length < 7 || !text.includes(digits.slice(-2).join(""))) return [];
  const gap = raw`[\s()./-]{0,3}`;
  return findSpans(text, new RegExp(raw`(?<!\d)(?:[+(]{0,2}(?:\d${gap}){1,7})?${digits.join(gap)}(?!\d)`, "g"));
}

/** A user name that could be an ordinary word is masked only within its address. */
const findUserName = (text: string, userName: string): Span[] =>
  userName.length > 4 &&
  /[a-z]/i.test(userName) &&
  /[\d._-]/.test(userName) &&
  text.toLowerCase().includes(userName.toLowerCase())
    ? findLiteral(text, userName)
    : [];

function findEmail(text: string, email: string): Span[] {
  const [userName = ""] = email.replace(/\s/g, "").split("@");
  return [...(text.includes("@") ? findLiteral(text, email) : []), ...findUserName(text, userName)];
}

function findLink(text: string, link: string): Span[] {
  const address = link.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/gi, "");
  const [host = "", ...path] = address.split("/");
  const mentions = text.toLowerCase().includes(host.toLowerCase()) ? findLiteral(text, address) : [];
  return [...mentions, ...findUserName(text, path.at(-1)?.replace("@", "") ?? "")];
}

const IS_PLACE = new RegExp(`^${KOREAN_PLACE}$`);

/** The whole address, and each part of it that is smaller than a city: a city is also where people work and travel. */
function findAddress(text: string, address: string): Span[] {
  const parts =
    address.match(/[가-힣\d]{2,}(?:[구읍면동리]|아파트|빌라|[로길](?: ?\d[\d-]*)?)(?![가-힣])|\d+ [A-Z][\w .']+/g) ??
    [];
  const mentions = parts
    .filter((part) => !IS_PLACE.test(part) && !/^\d+동/.test(part) && text.includes(part))
    .flatMap((part) => findSpans(text, new RegExp(`${WORD_START}${RegExp.escape(part)}${NOUN_END}`, "g")));
  return [...(/\d/.test(address) && text.includes(address.slice(0, 2)) ? findLiteral(text, address) : []), ...mentions];
}

function findDate(text: string, date: string): Span[] {
  const [, year = "", first = "", second = ""] = parseDate(date);
  if (!year || !text.includes(year.slice(-2))) return [];
  const [yearSource, gap] = [`(?:19|20)?${year.slice(-2)}`, "(?:[./-] ?|[년월] ?)"];
  // Day and month come in either order, and the value does not say which.
  const sources = [
    [first, second],
    [second, first],
  ].flatMap(([month = "", day = ""]) => {
    const [monthSource, daySource] = [`0?${Number(month)}`, `0?${Number(day)}(?:st|nd|rd|th)?`];
    const monthName = `${MONTH_NAMES[Number(month) - 1]}[a-z]{0,6}\\.?`;
    return [
      `${yearSource}${gap}${monthSource}${gap}${daySource}(?:일 ?생?)?`,
      `${yearSource}${month.padStart(2, "0")}${day.padStart(2, "0")}`,
      `${monthSource}[./-]${daySource}[./-]${yearSource}`,
      `(?:${monthName} ${daySource}|${daySource} (?:of )?${monthName}),? ${yearSource}`,
    ];
  });
  return findSpans(text, new RegExp(raw`(?<!\d)(?:${sources.join("|")})(?!\d)`, "gi"));
}

const MONTH_NAMES = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** Returns `[match, year, first, second]`, where `first` and `second` are the month and day in either order. */
function parseDate(date: string): string[] {
  const monthName = new RegExp(MONTH, "i").exec(date)?.[0].slice(0, 3).toLowerCase();
  const numeric = monthName ? date.replace(/[a-z]{3,}/i, ` ${MONTH_NAMES.indexOf(monthName) + 1} `) : date;
  const [whole = "", first = "", second = "", year] = /^\D*(\d\d?)\D+(\d\d?)\D+(\d{4})/.exec(numeric) ?? [];
  return year ? [whole, year, first, second] : (/(\d{4}|\d\d)\D*(\d\d?)\D*(\d\d?)(?!\d)/.exec(numeric) ?? []);
}
