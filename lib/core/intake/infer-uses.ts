import { type Classification, classifyColumn, hasProse, isNameLike, isPersonalKind } from "./classify-column.ts";
import { classifyHeader } from "./header-kind.ts";
import { analyzePhrasing, THIRD_PARTY } from "./header-phrasing.ts";
import type { ColumnUse } from "./options.ts";
import { findNamePart } from "./person-name.ts";
import { computeShare, type ValueProfile } from "./value-profile.ts";

export interface ProfiledColumn {
  header: string;
  profile: ValueProfile;
}

export interface Guess {
  use: ColumnUse;
  kind: Classification;
}

interface Candidate extends ProfiledColumn {
  kind: Classification;
}

const FORM_METADATA = /^(?:completion time|완료 시간|timestamp|타임스탬프|응답 ?일시|submitted at)$/i;
const RESPONSE_ID = /respon|submission|entry|응답|제출/i;
const NAMED_THING =
  /company|employer|organi[sz]ation|team|project|course|product|file|form|survey|event|job|stage|source|campaign|office|회사|직장|팀|프로젝트|동아리|파일|자격|과정/i;
const KOREAN_NAME =
  /^[김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용][가-힣]{2}$/;

/** Whether the column only counts rows or a form's responses, so that another file would reuse its values. */
export function isRowCounter({ header, profile }: ProfiledColumn, headers: string[]): boolean {
  const isFormId =
    RESPONSE_ID.test(header) || (/^id$/i.test(header) && headers.some((other) => FORM_METADATA.test(other)));
  const isSerial = classifyHeader(header) === "serial";
  const numbers = profile.samples.map(Number);
  // A counter may have gaps, or continue from an earlier export, but it does not start in the thousands.
  return (isSerial || isFormId) && numbers.every(Number.isInteger) && Math.min(...numbers) < 1000;
}

/** The candidate with the highest scores, compared in order. The first wins a tie. */
function selectBest(
  candidates: Candidate[],
  score: (candidate: Candidate) => (number | boolean)[],
): Candidate | undefined {
  const compare = (a: Candidate, b: Candidate): number => {
    const scores = score(a);
    return (
      score(b)
        .map((value, index) => Number(value) - Number(scores[index]))
        .find(Boolean) ?? 0
    );
  };
  return candidates.toSorted(compare)[0];
}

const filterByKind = (columns: Candidate[], ...kinds: Classification[]): Candidate[] =>
  columns.filter(({ kind }) => kinds.includes(kind));

/** Excludes a column that is empty, or far emptier than another. */
function filterFilled(candidates: Candidate[]): Candidate[] {
  const maxCount = Math.max(...candidates.map(({ profile }) => profile.filledCount));
  return candidates.filter(({ profile }) => profile.filledCount > maxCount / 2);
}

function selectId(columns: Candidate[], isRowPerAnswer: boolean): Candidate | undefined {
  const headers = columns.map(({ header }) => header);
  const hasName = filterByKind(columns, "name").length > 0;
  // With a row for each answer, a serial number counts answers.
  const candidates = filterByKind(columns, "id", ...(isRowPerAnswer && hasName ? [] : (["serial"] as const)));
  const best = selectBest(filterFilled(candidates), (column) => [
    column.profile.shape !== "phone",
    !isRowCounter(column, headers),
    isRowPerAnswer || column.profile.distinctShare === 1,
    column.kind === "id",
    column.profile.shape !== "email" && !/아이디/.test(column.header),
    /수험|응시/.test(column.header),
    isRowPerAnswer ? -Math.round(column.profile.distinctShare * 4) : 0,
    /접수|지원|appli|opportunity|submission|response/i.test(column.header),
    /candidate|respondent/i.test(column.header),
  ]);
  // An id column that is empty makes each row a problem, rather than renumbering everyone.
  return best ?? filterByKind(columns, "id")[0];
}

/** For a table whose headers name no name column: Korean names, or names that the e-mail addresses spell. */
function findNameByValues(columns: Candidate[]): Candidate | undefined {
  const emails = filterByKind(columns, "email")
    .flatMap(({ profile }) => profile.samples)
    .join(" ")
    .toLowerCase();
  const isInEmail = (cell: string): boolean =>
    /^\p{Lu}\S+ \p{Lu}/u.test(cell) &&
    cell
      .toLowerCase()
      .split(" ")
      .some((word) => word.length > 3 && emails.includes(word));
  return columns.find(({ header, kind, profile: { samples, distinctShare, shape } }) => {
    const label = classifyHeader(header);
    const { isPrivate, mentionedKind } = analyzePhrasing(header);
    const isUnlabelled =
      label === "question" ||
      (!label && kind === "ignore" && !isPrivate && !mentionedKind && !THIRD_PARTY.test(header));
    if (!isUnlabelled || shape || computeShare(samples, isNameLike) < 0.9) return false;
    const mentionsName = /\bname\b|이름|^person$|^submitted by$/i.test(header) && !NAMED_THING.test(header);
    return (
      (mentionsName &&
        computeShare(samples, (cell) => KOREAN_NAME.test(cell) || /^\p{Lu}\S* \p{Lu}/u.test(cell)) >= 0.6) ||
      (samples.length >= 3 && distinctShare >= 0.8 && computeShare(samples, (cell) => KOREAN_NAME.test(cell)) >= 0.8) ||
      computeShare(samples, isInEmail) > 0.5
    );
  });
}

/** One full name, or its parts. */
function selectName(columns: Candidate[]): Candidate[] {
  const names = filterByKind(columns, "name");
  // 남 and 여 are surnames as well as genders, and a given name alone is shorter than three syllables.
  const isSurname = ({ header, profile }: Candidate): boolean =>
    header === "성" && profile.shape === "gender" && names.some(({ profile }) => profile.meanLength < 2.5);
  const candidates = filterFilled([...names, ...columns.filter(isSurname)]);
  const [full, given, middle, family, alias] = ["full", "given", "middle", "family", "alias"].map((part) =>
    selectBest(
      candidates.filter(({ header }) => findNamePart(header) === part),
      ({ header, profile }) => [profile.filledCount, classifyHeader(header) === "name"],
    ),
  );
  // Beside `성` or `Surname`, a column called `이름` or `Name` contains the given name.
  const needsSurname = family && !given && !/성명|full/i.test(full?.header ?? "");
  const isFullBest = full && full.profile.filledCount >= (given?.profile.filledCount ?? 0);
  const parts = needsSurname ? [full, family] : isFullBest ? [full] : [given, middle, family];
  const selected = parts.filter((column) => column !== undefined);
  const fallback = selected.length ? undefined : (alias ?? findNameByValues(columns));
  return fallback ? [fallback] : selected;
}

function selectRole(columns: Candidate[]): Candidate | undefined {
  const candidates = filterByKind(columns, "role");
  const filled = filterFilled(candidates);
  // Of 지원분야 and 직무, the broad and the narrow, the last is the narrowest.
  return selectBest((filled.length ? filled : candidates).toReversed(), ({ header, profile }) => [
    !hasProse(profile),
    computeShare(profile.samples, (cell) => /^\S*\d{3}\S*$/.test(cell)) < 0.5,
    !/공고/.test(header),
    /appl|posting|지원|모집|응시|직무/i.test(header),
  ]);
}

export function inferUses(profiled: ProfiledColumn[]): Guess[] {
  const labels = profiled.map(({ header }) => classifyHeader(header));
  const countLabels = (kind: string): number => labels.filter((label) => label === kind).length;
  const isPaired = countLabels("answer") > 0 && countLabels("question") + countLabels("ordinal") > 0;
  const isRowPerAnswer = isPaired && countLabels("answer") === 1 && countLabels("question") <= 1;
  const columns = profiled.map((column, index): Candidate => {
    const label = labels[index];
    // Paired answers are classified later, question by question.
    if (isPaired && (label === "question" || label === "answer")) return { ...column, kind: label };
    return { ...column, kind: column.header ? classifyColumn(column.header, column.profile) : "ignore" };
  });

  const selected = new Map<Candidate | undefined, ColumnUse>([
    [selectId(columns, isRowPerAnswer), "id"],
    [selectRole(columns), "role"],
    [filterFilled(filterByKind(columns, "company"))[0], "company"],
    ...selectName(columns).map((column) => [column, "name"] as const),
  ]);
  const hasAnswers = filterByKind(columns, "answer").length > 0;

  function inferUse(column: Candidate, index: number): ColumnUse {
    const { kind, profile } = column;
    if (kind === "ordinal") return isPaired && !countLabels("question") ? "question" : "ignore";
    if (kind === "question") return kind;
    // A row for each answer has nothing else to read: another long column there is somebody's note.
    if (isRowPerAnswer && labels[index] !== "answer" && !isPersonalKind(kind)) return "ignore";
    // "직무" above a column of essays is a question, when another column is the role.
    if (kind === "answer" || (kind === "role" && profile.prose.length > profile.samples.length / 2)) return "answer";
    if (kind === "unattributed") return hasAnswers ? "ignore" : "answer";
    return (isPersonalKind(kind) || kind === "id") && profile.filledCount ? "personal" : "ignore";
  }
  return columns.map((column, index) => ({ kind: column.kind, use: selected.get(column) ?? inferUse(column, index) }));
}
