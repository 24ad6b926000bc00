import { translate } from "hanja/lib/translate.js";
import { findSpans, type Span } from "../../essay/span.ts";
import { buildAlternation, NOUN_END } from "../pattern.ts";
import { COMMON_WORDS, TITLES, WORD_SURNAME } from "./korean-words.ts";
import { buildRomanizationSource } from "./romanization.ts";

const { raw } = String;
const START = "(?<![가-힣])";
const TITLE =
  buildAlternation(`쌤 샘 선생님 선배 후배 학생 사원 대리 주임 과장 차장 팀장 매니저 인턴 반장 회장 조장 프로 책임 선임 연구원 코치
  기사 감독 셰프 박사 간호사 기자 작가 피디 PD 병장 상병 일병 하사 중사 소위 중위 대위 형 누나 언니 오빠 군 양`);
const AS_NAME = `(?=['"]?(?:이?라는 (?:[가-힣]{1,3} )?이름|이?라고 (?:합니다|불|부르)| ?[씨님]${NOUN_END}| (?:올림|드림)))`;
const AFTER_INTRODUCTION = raw`(?<=(?:이름은|이름인|이름|성명|지원자|지원한|사원|저는|저|안녕하(?:세요|십니까)[.,!]?)[ ,:]{1,3}['"]?)`;
const SEPARATOR = raw`(?:[\s·.*-]{0,3}| \| )`;

export function splitName(name: string): [surname: string, given: string] {
  const length = name.length > 3 && /^(?:남궁|황보|제갈|선우|사공|독고|서문)/.test(name) ? 2 : 1;
  return [name.slice(0, length), name.slice(length)];
}

/** Finds the Hangul, hanja and romanised spellings of the Hangul `name`. `text` is folded. */
export function findKoreanName(text: string, name: string): Span[] {
  const [surname, given] = splitName(name);
  if (!given) return [];
  return [...findInHangul(text, surname, given), ...findInHanja(text, name), ...findRomanized(text, surname, given)];
}

function findInHangul(text: string, surname: string, given: string): Span[] {
  const sources: string[] = [];
  const name = surname + given;
  const spacedGiven = [...given].join(SEPARATOR);
  const isWordSurname = WORD_SURNAME.test(surname);
  // Compiling costs more than searching, and most answers contain no part of the name.
  if (hasSyllablesInOrder(text, name)) {
    if (name.length > 2) sources.push(name);
    const spaced = `${START}${[...surname].join(SEPARATOR)}${SEPARATOR}${spacedGiven}`;
    const isPhrase = COMMON_WORDS.has(name) || (isWordSurname && (COMMON_WORDS.has(given) || given.length < 2));
    if (!isPhrase) sources.push(spaced + NOUN_END, `${name}(?:${NOUN_END}|(?=[표식] ))`);
    else if (!COMMON_WORDS.has(name))
      sources.push(`${name}(?=입니다)`, `${START}${[...name].join(name.length > 2 ? " " : "")}${NOUN_END}`);
    sources.push(
      spaced + AS_NAME,
      raw`${spaced}(?=입니다| ?${TITLE}님?${NOUN_END})`,
      raw`${AFTER_INTRODUCTION}${spaced}(?=['",.]|입니다|[은는] |이[며고])`,
      raw`(?<![^\n]|\| )${spaced}(?![^\n(]| \|)`,
    );
  }
  if (given.length > 1 && text.includes(given)) sources.push(...buildGivenNameSources(given));
  const hasSurname =
    text.startsWith(`${surname} `) || [" ", "\n", '"', "'"].some((before) => text.includes(`${before}${surname} `));
  if (!isWordSurname && hasSurname) sources.push(`${START}${surname}(?= (?:씨|선생|${TITLE})${NOUN_END})`);
  else if (/^[^이전현한저제]/.test(surname) && hasSurname)
    sources.push(`${START}${surname}(?= (?:주임|대리|과장|차장|팀장|매니저)님?${NOUN_END})`);
  if (NAME_TOPIC.test(text)) sources.push(...buildWordplaySources(surname, given));
  return sources.flatMap((source) => findSpans(text, new RegExp(source, "g")));
}

const NAME_TOPIC = /이름|통[했합하]|라는 성|별명|애칭|부[르릅른]|불[러렀리립렸]|성씨|\p{sc=Han}/u;

/** Nicknames that are built from the name, and its syllables explained one by one. */
function buildWordplaySources(surname: string, given: string): string[] {
  const syllable = `[${surname}${given}]`;
  const nickname = `(?:${surname} ?[가-힣]{1,3}?|[가-힣]{0,2}[${given}][가-힣]{0,2}?)`;
  return [
    `(?<=['"])${nickname}(?=['"](?:이?라는 (?:별명|애칭)|이?라고 (?:부|불)|으?로 (?:불|통)))`,
    `(?<=(?:별명|애칭|이름을 딴)[^.]{0,12}['"])[가-힣]{0,4}${given}[가-힣]{0,4}(?=['"])`,
    `(?<=['"])[가-힣]{0,4}${given}[가-힣]{0,4}(?=['"](?:이?라고? (?:부|불)|으?로 (?:통|불)))`,
    `${START}${surname}(?=['"]?이?라는 성)`,
    `(?<=저를 )${surname}[가-힣]{1,3}?(?=이?라고 (?:부|불))`,
    `(?<=(?:별명|애칭)[은인이] ['"]?)${nickname}(?=['"]|입니다|이?[었였])`,
    `${START}${surname}(?= ?[가-힣]{2,3}(?<!이)이?라고 (?:부|불))(?= )`,
    raw`${START}${syllable} ?\([\u4e00-\u9fff]\)|[\u4e00-\u9fff](?=\((?:[가-힣]{1,4} )?${syllable}\))`,
    `(?<=이름[^.]{0,30}')${syllable}(?=')|(?<=성[은이] ['"]?)${surname}(?=['" ]?[씨가])`,
  ];
}

function hasSyllablesInOrder(text: string, name: string): boolean {
  const [first = "", second = ""] = name;
  for (let index = text.indexOf(first); index >= 0; index = text.indexOf(first, index + 1))
    if (text.slice(index + 1, index + 5).includes(second)) return true;
  return false;
}

function buildGivenNameSources(given: string): string[] {
  if (!COMMON_WORDS.has(given) && !TITLES.test(given))
    return [
      `${START}${given}(?:${NOUN_END}|(?=[아야](?![가-힣])|이(?:[도의랑한네만]|부터|처럼|보다|까지)|[표식] |${TITLE}))`,
      `${given}(?=으?로 (?:통|불[리렸립])|이?라는 별명|이다|입니다)`,
    ];
  const honorific = TITLES.test(given) ? "씨" : "[씨님]";
  const title = TITLES.test(given) ? "" : "|선배|후배|대리|주임|선생님|매니저님";
  // 민준이는 has a pet name's 이 before its particle; 민준이 alone could be any noun as a subject.
  const petName = "이(?:[는가를도의랑]|에게|한테)(?![가-힣])|[아야][,!]";
  return [
    `${START}${given}(?= ?(?:${honorific}|쌤|샘|누나|언니|오빠|형|군|양${title})${NOUN_END}|${petName}|['"]?이?라는 (?:제 )?이름)`,
    `(?<=이름[은인] ['"]?)${given}`,
  ];
}

/** A hanja's reading depends on its position in the word: 李 is 리 or 이, and 金 is 금 or 김. */
const normalizeReading = (hangul: string): string =>
  hangul
    .replace("김", "금")
    .normalize("NFD")
    .replace(/[ᄂᄅ]/g, "ᄋ");

function findInHanja(text: string, name: string): Span[] {
  return findSpans(text, /\p{sc=Han}(?: ?\p{sc=Han}){1,4}/gu).filter((span) => {
    const reading = normalizeReading(translate(text.slice(...span).replaceAll(" ", ""), "SUBSTITUTION"));
    const given = splitName(name)[1];
    return reading.includes(normalizeReading(name)) || (given.length > 1 && reading === normalizeReading(given));
  });
}

/** English words that some Korean name is also spelled as. */
const ENGLISH_WORDS =
  /^(?:hana|data|demo|java|mini|mono|solo|sony|sumo|tuning|doing|going|being|siri|nano|japan|china|human|union|onion|motion|engine|tesla|main|gain|pain|rain|coin|join|tour|hour|soul|seoul|too|see|moon|noon|soon)$/i;

function findRomanized(text: string, surname: string, given: string): Span[] {
  if (!/[A-Za-z]{2}/.test(text)) return [];
  const { whole, givenAlone, surnameAlone } = compileRomanized(surname, given);
  const isCapitalized = ([start]: Span): boolean => /[A-Z]/.test(text.charAt(start));
  const isGivenName = (span: Span): boolean => {
    const word = text.slice(...span);
    // In lower case, only a long spelling is unlikely to be another word.
    return !ENGLISH_WORDS.test(word) && word.length >= (/^[A-Z][a-z]/.test(word) ? 4 : 5);
  };
  return [
    ...findSpans(text, whole).filter((span) => isCapitalized(span) || span[1] - span[0] > 6),
    ...(given.length > 1 ? findSpans(text, givenAlone).filter(isGivenName) : []),
    ...findSpans(text, surnameAlone).filter(isCapitalized),
  ];
}

type RomanizedPatterns = Record<"whole" | "givenAlone" | "surnameAlone", RegExp>;
let lastCompiled: { name: string; patterns: RomanizedPatterns } | undefined;

/** An applicant's answers are masked one after another, so one cached entry is enough. */
function compileRomanized(surname: string, given: string): RomanizedPatterns {
  if (lastCompiled?.name === surname + given) return lastCompiled.patterns;
  const [last, first] = [buildRomanizationSource(surname), buildRomanizationSource(given)];
  const toWord = (source: string): RegExp => new RegExp(`(?<![a-z])(?:${source})(?![a-z])`, "gi");
  const patterns = {
    whole: toWord(raw`${last}[,._-]?\s?${first}|${first}(?:[._-]|\s(?:[("]?[a-z]{1,12}[.)"]? )?)?${last}`),
    givenAlone: toWord(first),
    surnameAlone: toWord(raw`(?<=\b(?:mr|ms|mrs|miss|dr)\.? )${last}|(?:[a-z]\. ?){2}${last}`),
  };
  lastCompiled = { name: surname + given, patterns };
  return patterns;
}

/** The Hangul words of `text` that are spelled as `latinName`, for an applicant whose row has only the Latin spelling. */
export function findHangulSpellings(text: string, latinName: string): string[] {
  const letters = latinName.toLowerCase().replace(/[^a-z]/g, "");
  const matchesEnd = new Map<string, boolean>();
  const isSurname = (syllable: string): boolean =>
    matchesEnd.getOrInsertComputed(syllable, () =>
      new RegExp(`^${buildRomanizationSource(syllable)}|${buildRomanizationSource(syllable)}$`).test(letters),
    );
  return [...new Set(text.match(/(?<![가-힣])[가-힣]{3}/g))].filter((word) => {
    const [surname, given] = splitName(word);
    if (!isSurname(surname)) return false;
    return new RegExp(`^(?:${buildRomanizationSource(word)}|${buildRomanizationSource(given + surname)})$`).test(
      letters,
    );
  });
}
