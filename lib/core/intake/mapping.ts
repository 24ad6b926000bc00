import type { KnownValue } from "#engines/essay/known-value";
import { toColumnLabel } from "#engines/model/column-label";
import { hasProse, isPersonalKind } from "./classify-column.ts";
import { findGarbledText } from "./garbled-text.ts";
import { readHeader } from "./header.ts";
import { classifyHeader } from "./header-kind.ts";
import { isQuestionLike } from "./header-phrasing.ts";
import { inferUses, isRowCounter } from "./infer-uses.ts";
import type { ColumnUse } from "./options.ts";
import { findNamePart } from "./person-name.ts";
import type { Problem } from "./problem.ts";
import type { Sheet } from "./read-table.ts";
import { computeValueProfile, ESSAY_LENGTH } from "./value-profile.ts";

export interface Column {
  /** The column's key in `ReadOptions.columns`. */
  key: string;
  letter: string;
  header: string;
  use: ColumnUse;
  sample: string;
}

/** Each column's use. Ignored columns are never stored. */
export interface Mapping {
  firstRow: number;
  columns: Column[];
  /** Column numbers, from 0. Without a `question` column, the answer column's header is the question. */
  pairs: { question?: number; answer: number }[];
  personal: { column: number; kind: KnownValue["kind"] }[];
  /** There is no id column, or it only counts rows. */
  hasGeneratedIds: boolean;
  /** Columns of long text that were not guessed to be the applicant's own. */
  unreadProse: number[];
  problems: Problem[];
}

const SINGLE: ColumnUse[] = ["id", "company", "role"];

export const findColumnIndices = ({ columns }: Pick<Mapping, "columns">, use: ColumnUse): number[] =>
  columns.flatMap((column, index) => (column.use === use ? index : []));

export const formatColumn = (sheetName: string, column: number): string =>
  [sheetName, toColumnLabel(column)].filter(Boolean).join("!");

export const isRowPerAnswer = ({ pairs }: Pick<Mapping, "pairs">): boolean =>
  pairs.length === 1 && pairs[0]?.question !== undefined;

export function mapSheet({ name, rows }: Sheet, chosen: Record<string, ColumnUse>): Mapping {
  const { headers: written, firstRow } = readHeader(rows);
  const headers = written.slice(0, written.findLastIndex(Boolean) + 1);
  const body = rows.slice(firstRow);
  const profiled = headers.map((header, column) => ({ header, profile: computeValueProfile(body, column) }));
  const holdsEssays = profiled.map(({ profile }) => hasProse(profile) && profile.meanLength >= ESSAY_LENGTH);

  const corrections = new Map(Object.entries(chosen).map(([key, use]) => [key.toLowerCase(), use]));
  const keys = headers.map((_, column) => `${name}!${toColumnLabel(column)}`);
  const corrected = headers.map((header, column) =>
    [keys[column] ?? "", header, toColumnLabel(column)].map((key) => corrections.get(key.toLowerCase())).find(Boolean),
  );
  const guesses = inferUses(profiled);
  const isWholeName = (column: number): boolean => ["full", "alias"].includes(findNamePart(headers[column] ?? ""));
  const hasChosenName = corrected.some((use, column) => use === "name" && isWholeName(column));
  // A column that an admin chose displaces the guessed one. Parts of a name are joined instead.
  const guessed = guesses.map(({ use }, column) => {
    if (use === "name" && hasChosenName && isWholeName(column)) return "personal";
    return SINGLE.includes(use) && corrected.includes(use) ? "ignore" : use;
  });
  const columns = headers.map(
    (header, column): Column => ({
      key: keys[column] as string,
      letter: toColumnLabel(column),
      header,
      use: corrected[column] ?? guessed[column] ?? "ignore",
      sample:
        body
          .find((row) => row[column])
          ?.[column]?.slice(0, 160)
          .toWellFormed() ?? "",
    }),
  );

  const { pairs, unanswered } = pairColumns(columns);
  const createColumnProblem = (code: Problem["code"], column: number): Problem => ({
    code,
    values: {
      column: formatColumn(name, column),
      header: headers[column]?.slice(0, 60) ?? "",
    },
  });
  const problems = [
    ...unanswered.map((column) => createColumnProblem("questionWithoutAnswer", column)),
    ...headers.flatMap((header, column) =>
      !header && holdsEssays[column] && !corrected[column] ? createColumnProblem("unnamedColumn", column) : [],
    ),
    ...SINGLE.flatMap((use) =>
      findColumnIndices({ columns }, use)
        .slice(1)
        .map((column) => createColumnProblem("ambiguousColumn", column)),
    ),
  ];
  const headerless =
    !headers.some(classifyHeader) &&
    headers.some(
      (header, column) =>
        header.length > ESSAY_LENGTH &&
        !isQuestionLike(header) &&
        (holdsEssays[column] || columns[column]?.use === "answer"),
    );
  if (headerless) problems.unshift({ code: "noHeader" });
  if (isRowPerAnswer({ pairs }) && !columns.some(({ use }) => use === "id" || use === "name"))
    problems.push({ code: "noIdColumn" });
  // Garbled headers explain every other problem.
  const garbled = findGarbledText(headers);
  const idColumn = profiled[findColumnIndices({ columns }, "id")[0] ?? -1];
  return {
    firstRow,
    columns,
    pairs,
    personal: findColumnIndices({ columns }, "personal").map((column) => {
      const kind = guesses[column]?.kind;
      return { column, kind: isPersonalKind(kind) ? kind : "other" };
    }),
    hasGeneratedIds: !idColumn || isRowCounter(idColumn, headers),
    unreadProse: findColumnIndices({ columns }, "ignore").filter(
      (column) => holdsEssays[column] && headers[column] && !corrected[column],
    ),
    problems: garbled ? [{ code: "undecodableHeader", values: garbled }] : problems,
  };
}

/** Pairs each answer column with the question column of the same number, or else the preceding one. */
function pairColumns(columns: Column[]): { pairs: Mapping["pairs"]; unanswered: number[] } {
  const getHeaderNumber = (column: number): string | undefined => /\d+/.exec(columns[column]?.header ?? "")?.[0];
  const free = new Set(findColumnIndices({ columns }, "question"));
  const answers = findColumnIndices({ columns }, "answer");
  const pairs = answers.map((answer) => {
    const candidates = [...free];
    const numbered =
      getHeaderNumber(answer) !== undefined &&
      classifyHeader(columns[answer]?.header ?? "") === "answer" &&
      candidates.some(getHeaderNumber);
    const question = numbered
      ? candidates.find((column) => getHeaderNumber(column) === getHeaderNumber(answer))
      : (candidates.findLast((column) => column < answer) ?? (answers.length === 1 ? candidates[0] : undefined));
    free.delete(question ?? -1);
    return { question, answer };
  });
  const numbered = pairs.every(
    ({ answer }) => getHeaderNumber(answer) && classifyHeader(columns[answer]?.header ?? ""),
  );
  return {
    pairs: numbered
      ? pairs.sort((a, b) => Number(getHeaderNumber(a.answer)) - Number(getHeaderNumber(b.answer)))
      : pairs,
    unanswered: [...free],
  };
}
