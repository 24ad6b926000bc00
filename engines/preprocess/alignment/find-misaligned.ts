import type { Application } from "#engines/essay/revision";
import { type Cycle, computeGain, findCycles } from "./assign.ts";
import { type Answer, isBlank, toFeatures } from "./features.ts";
import { scoreAgainstPeers } from "./peer-fit.ts";
import { scoreAgainstQuestions } from "./question-fit.ts";
import { computeMean, getScore, type Scores } from "./scores.ts";

const SAMPLED_ANSWERS = 2000;
const MIN_PEER_COUNT = 3;
/** Margins in log odds. A false positive blocks an applicant's analysis, and a single row is weak evidence. */
const SINGLE_ROW_MARGIN = 6;
const MARGIN_SHARED = 2.5;
const WELL_SHARED = 10;
/** The minimum margin: a question's words can mislead equally in every row, so more rows do not reduce it to zero. */
const MARGIN_HEADER = 1.5;

/** For each applicant, the indexes of the answers that probably sit under the wrong question. */
export function findMisaligned(applications: Application[]): number[][] {
  const misalignedOf = createAlignmentChecker(applications);
  return applications.map((_, index) => misalignedOf(index));
}

/** Returns a function that does the same for one applicant, by index. Each form's model is built on first use. */
export function createAlignmentChecker(applications: Application[]): (index: number) => number[] {
  const checks: (() => number[])[] = [];
  for (const members of groupByQuestions(applications)) {
    let check: ((row: number) => number[]) | undefined;
    for (const [row, index] of members.entries()) {
      checks[index] = () => {
        check ??= buildFormModel(members.map((member) => applications[member]?.answers ?? []));
        return check(row);
      };
    }
  }
  return (index) => checks[index]?.() ?? [];
}

/** A form's model takes megabytes, and there may be thousands of small forms, so only their results are cached. */
function buildFormModel(rows: Application["answers"][]): (row: number) => number[] {
  const check = createFormChecker(rows);
  if (rows.length > SAMPLED_ANSWERS) return check;
  return createLookup(rows.map((_, row) => check(row)));
}

const createLookup =
  (verdicts: number[][]) =>
  (row: number): number[] =>
    verdicts[row] ?? [];

/** Groups applicant indices by their questions, ignoring spacing and punctuation. */
export function groupByQuestions(applications: Application[]): number[][] {
  const groups = new Map<string, number[]>();
  const keys = new Map<string, string>();
  for (const [index, { answers }] of applications.entries()) {
    const key = answers.map(({ question }) => keys.getOrInsertComputed(question, getQuestionKey)).join("|");
    groups.getOrInsert(key, []).push(index);
  }
  return [...groups.values()];
}

const getQuestionKey = (question: string): string => question.toLowerCase().replace(/[\s\p{P}|]+/gu, "");

function createFormChecker(rows: Application["answers"][]): (row: number) => number[] {
  const questions = rows[0]?.map(({ question }) => question) ?? [];
  if (questions.length < 2) return () => [];
  const keys = questions.map(getQuestionKey);
  const read = (index: number): Answer[] =>
    (rows[index] ?? []).map(({ text }) => ({ text, features: toFeatures(text) }));
  const sample = new Map(
    sampleIndices(rows.length, SAMPLED_ANSWERS / questions.length).map((index) => [index, read(index)]),
  );
  const informative = [...sample.values()].filter((answers) => !answers.every(isBlank));

  const byQuestion = scoreAgainstQuestions(questions);
  const fits = informative.length >= MIN_PEER_COUNT ? informative.map(byQuestion) : [];
  const columnOf = findShiftedColumns(fits);
  // Rows that are misaligned on their own would distort the profiles, unless the whole table has the same shift.
  const peers = fits.flatMap((scores, row) => (columnOf.size || isAligned(scores) ? [informative[row] ?? []] : []));
  const byPeers = peers.length >= MIN_PEER_COUNT ? scoreAgainstPeers(peers) : undefined;
  const shift: Cycle = [...columnOf].map(([question, column]) => [column, question]);
  const margin = computeMargin(informative.length, questions.length);

  return (index) => {
    const answers = sample.get(index) ?? read(index);
    const likeness = byPeers?.(answers) ?? [];
    const scores = byQuestion(answers).map((row, answer) =>
      row.map((score, question) => score + getScore(likeness, answer, columnOf.get(question) ?? question)),
    );
    const moves = findCycles(scores).flatMap((cycle) => (computeGain(cycle, scores) > margin ? cycle : []));
    // If the header appears shifted, a row is flagged unless its scores contradict the shift.
    if (computeGain(shift, scores) > -margin) moves.push(...shift);
    const moved = new Set(moves.flatMap(([from, to]) => (keys[from] === keys[to] ? [] : [from])));
    return answers.flatMap((answer, place) => (moved.has(place) && !isBlank(answer) ? [place] : []));
  };
}

const isAligned = (scores: Scores): boolean =>
  findCycles(scores).every((cycle) => computeGain(cycle, scores) <= MARGIN_SHARED);

/** Maps each question whose answers are in another column in most rows to that column. */
function findShiftedColumns(sample: Scores[]): Map<number, number> {
  const average = (sample[0] ?? []).map((row, answer) =>
    row.map((_, question) => computeMean(sample.map((scores) => getScore(scores, answer, question)))),
  );
  const shifted = findCycles(average).filter((cycle) => {
    const agreeing = computeMean(sample.map((scores) => Number(computeGain(cycle, scores) > 0)));
    return agreeing > 2 / 3 && computeGain(cycle, average) > MARGIN_HEADER + SINGLE_ROW_MARGIN / sample.length;
  });
  return new Map(shifted.flat().map(([column, question]) => [question, column]));
}

/** The margin decreases with the row count, and increases with the number of pairs that could score well by chance. */
function computeMargin(rows: number, questions: number): number {
  const shared = Math.min(1, Math.max(0, rows - 1) / (WELL_SHARED - 1));
  return SINGLE_ROW_MARGIN + shared * (MARGIN_SHARED - SINGLE_ROW_MARGIN) + Math.max(0, 2 * Math.log(questions / 4));
}

/** Returns up to `limit` evenly distributed indices. Golden-ratio steps cannot coincide with a fault in every nth row. */
function sampleIndices(length: number, limit: number): number[] {
  if (length <= limit) return Array.from({ length }, (_, index) => index);
  return Array.from({ length: limit }, (_, step) => Math.floor(((step * 0.618033988749895) % 1) * length));
}
