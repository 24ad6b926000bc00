import { type KnownValue, knownValueSchema } from "#engines/essay/known-value";
import { detectVoice } from "./author-voice.ts";
import { type ColumnKind, classifyHeader } from "./header-kind.ts";
import { analyzePhrasing, type HeaderPhrasing, THIRD_PARTY } from "./header-phrasing.ts";
import { computeShare, ESSAY_LENGTH, hasSentence, type ValueProfile } from "./value-profile.ts";

/** `unattributed` is not shown to be the applicant's prose. It is read only if the table has no other essay. */
export type Classification = ColumnKind | "unattributed";

export const isPersonalKind = (kind?: Classification): kind is KnownValue["kind"] =>
  knownValueSchema.shape.kind.safeParse(kind).success;

const MAX_OPTION_LENGTH = 120;
const LONG_ESSAY_LENGTH = 300;
const SECOND_CHOICE =
  /[2-9] ?(?:지망|순위)|\b(?:second|third|2nd|3rd|alternat\w+|current|previous|recent)\b|현재|이전|직전/i;
/** A personal detail that is given as a sentence, such as "I live in Leeds." */
const STATED_DETAIL =
  /@|\d{3}|\d ?(?:살|years old)|https?:|\b(?:name is|call me|live[sd]? |based in|born|grew up|from|University|College|School)|이름은|라고 합니다|[살거][고주]|삽니다|출신|태어|학교|대학|졸업|재학|전공|학과/i;

const CODE = /^[\w*-]*[\d_*][\w*-]*$/;

export const hasProse = ({ prose, samples }: ValueProfile): boolean =>
  prose.length > 0 && prose.length >= 0.3 * samples.length;

export const isNameLike = (cell: string): boolean =>
  /^\p{L}[\p{L}\p{M} .,'’()/·-]{0,79}$/u.test(cell) && cell.split(" ").length <= 6 && !/니다/.test(cell);

/** One cell may contain several details, as under "이름/나이/연락처". */
const startsWithName = (cell: string): boolean => isNameLike(cell.split(/ ?[/,|] ?/, 1)[0] as string);

/** Whether most cells are options that other rows chose too. `isOption` says what an option may look like. */
function hasRepeatedOptions({ samples }: ValueProfile, isOption: (text: string) => boolean): boolean {
  const split = (cell: string): string[] => (hasSentence(cell) ? [cell] : cell.split(/ ?[;,|] ?/).filter(Boolean));
  const occurrences = Map.groupBy(samples.flatMap(split), (option) => option);
  const isRepeated = (option: string): boolean =>
    option.length <= MAX_OPTION_LENGTH &&
    !option.includes("\n") &&
    isOption(option) &&
    (occurrences.get(option)?.length ?? 0) > 1;
  return samples.length >= 3 && computeShare(samples, (cell) => split(cell).every(isRepeated)) >= 0.65;
}

/** For a column that is not an essay: the field that its header mentions and its values confirm. */
function classifyField(header: string, kind: ColumnKind | undefined, profile: ValueProfile): ColumnKind {
  const { shape, samples } = profile;
  const isOwn = !THIRD_PARTY.test(header);
  if (kind === "id" || kind === "serial") return shape === "residentNumber" ? "ignore" : kind;
  if (shape === "email" || shape === "phone" || shape === "link")
    return kind === "name" && shape === "email" ? "email" : shape;
  if (kind === "name") {
    if (shape === "gender" || shape === "consent" || shape === "number" || shape === "date") return "ignore";
    // "Respondent" heads a survey tool's codes as often as names.
    if (computeShare(samples, (cell) => CODE.test(cell)) > 0.5) return "other";
    return isOwn ? "name" : "other";
  }
  if (kind === "role" || kind === "company")
    return isOwn && shape !== "consent" && shape !== "date" && !SECOND_CHOICE.test(header) ? kind : "ignore";
  if (shape === "consent" || shape === "gender" || shape === "file" || shape === "residentNumber") return "ignore";
  if (shape === "address" || shape === "school") return shape;
  // Under a header that only mentions a field, the values may be options, such as "By phone" or "College degree".
  if (kind === "phone" || kind === "birthDate")
    return samples.every((cell) => !/\d/.test(cell)) && samples.length ? "ignore" : kind;
  if (kind === "email" && samples.length && !samples.some((cell) => cell.includes("@"))) return "ignore";
  return isPersonalKind(kind) ? kind : "ignore";
}

function classifyProse(phrasing: HeaderPhrasing, profile: ValueProfile): Classification | undefined {
  const { isQuestion, isOpenEnded, isMultipleChoice, mentionedKind } = phrasing;
  const { prose, meanLength } = profile;
  const isShort = meanLength <= MAX_OPTION_LENGTH;
  if (!isOpenEnded && isShort) {
    if (isPersonalKind(mentionedKind) && computeShare(prose, (text) => STATED_DETAIL.test(text)) >= 0.5)
      return undefined;
    const isSingleSentence = (text: string): boolean => !/[.!?]\s+\S/.test(text);
    const isOption = (text: string): boolean =>
      isSingleSentence(text) && (isMultipleChoice || /^(?:yes|no|네|예|아니[오요]), /i.test(text));
    if (hasRepeatedOptions(profile, isSingleSentence) || prose.every(isOption)) return undefined;
    if (!prose.some(hasSentence) && (mentionedKind || phrasing.isClosedEnded)) return undefined;
  }
  const voice = detectVoice(prose);
  if (isOpenEnded && phrasing.addressesReader) return "answer";
  if (isQuestion || isOpenEnded) return voice === "assessor" ? "ignore" : "answer";
  if (voice === "assessor" || voice === "memo") return "ignore";
  const isList = computeShare(prose, (text) => text.includes("\n")) >= 0.5;
  if (voice === "applicant" || isList || meanLength >= LONG_ESSAY_LENGTH) return "answer";
  return meanLength >= ESSAY_LENGTH ? "unattributed" : undefined;
}

/** Whether a column with little or no prose is an essay that was answered briefly, or left blank. */
function isShortEssay(phrasing: HeaderPhrasing, profile: ValueProfile): boolean {
  const { isQuestion, isOpenEnded, isClosedEnded, hasEssayTopic, mentionedKind } = phrasing;
  const { samples, shape } = profile;
  if (!isOpenEnded)
    return (
      isQuestion &&
      !isClosedEnded &&
      !mentionedKind &&
      !shape &&
      samples.every(hasSentence) &&
      !hasRepeatedOptions(profile, () => true)
    );
  // "How do you spell your name?" asks for a detail.
  if (isPersonalKind(mentionedKind) && !hasEssayTopic && samples.length && !samples.some(hasSentence)) return false;
  // A short answer may name a school or a street.
  return !shape || ((shape === "school" || shape === "address") && shape !== mentionedKind);
}

/** For a header that is no field's label. */
function classifyQuestion(header: string, phrasing: HeaderPhrasing, profile: ValueProfile): Classification {
  const { isOpenEnded, isPrivate, mentionedKind } = phrasing;
  const { samples, prose, shape } = profile;
  // A question may have a protected attribute as the subject of its essays.
  const isEssay =
    phrasing.isQuestion &&
    !phrasing.isStaffField &&
    !shape &&
    profile.meanLength >= LONG_ESSAY_LENGTH &&
    prose.every((text) => !header.includes(text));
  if (isPrivate && !isEssay) return mentionedKind === "name" && THIRD_PARTY.test(header) ? "other" : "ignore";
  // A survey tool gives each option a column, and repeats the option in the cells of those who chose it.
  if (samples.length && samples.every((cell) => cell === header)) return "ignore";
  const isPhrase = (option: string): boolean => !/[.!?]$|니다$/.test(option) && /\p{L}{2}/u.test(option);
  if (isOpenEnded && !prose.some(hasSentence) && hasRepeatedOptions(profile, isPhrase))
    return classifyField(header, mentionedKind, profile);
  if (hasProse(profile) || (isOpenEnded && prose.length)) {
    const kind = classifyProse(phrasing, profile);
    if (kind) return kind;
  } else if (isShortEssay(phrasing, profile)) return "answer";
  if (mentionedKind === "name" && !shape && computeShare(samples, startsWithName) < 0.7 && samples.length)
    return "other";
  return classifyField(header, isOpenEnded && !isPersonalKind(mentionedKind) ? undefined : mentionedKind, profile);
}

/** Classifies a column by its header and its values. Only the applicant's own prose is an `answer`. */
export function classifyColumn(header: string, profile: ValueProfile): Classification {
  const label = classifyHeader(header);
  const phrasing = analyzePhrasing(header);
  if (label === "ordinal") return label;
  if (label === "answer" && profile.shape === "number") return "unattributed";
  if (label === "answer" || label === "question")
    return classifyQuestion(header, { ...phrasing, isOpenEnded: true }, profile);
  // "What is your role?" above essays is an essay question.
  const isAboutWork =
    (label === "role" || label === "company") && phrasing.isQuestion && profile.prose.some(hasSentence);
  if (!label || isAboutWork) return classifyQuestion(header, phrasing, profile);
  return label === "ignore" && profile.shape !== "school" ? label : classifyField(header, label, profile);
}
