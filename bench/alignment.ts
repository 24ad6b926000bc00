import { basename } from "node:path";
import type { Application } from "#engines/essay/revision";
import { findMisaligned, groupByQuestions } from "#engines/preprocess/alignment/find-misaligned";
import { readApplications } from "#lib/core/intake/read-applications";
import { createSeededRandom } from "#testing/seeded-random";
import { listDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";

/** One row in five is rotated at a time. */
const FOLD_COUNT = 5;
const MIN_SHARED_GROUP_SIZE = 10;

type Trial = "untouchedFlagged" | "someRotatedCaught" | "soundBesideRotatedFlagged" | "allRotatedCaught";
type FlagRates = Record<string, { flagged: number; of: number; rate: number | null }>;
interface Outcome {
  trial: Trial;
  isShared: boolean;
  isFlagged: boolean;
}

/** Rotates applicants' answers and counts, per applicant, who is flagged. */
export async function runBenchmark({ paths }: BenchOptions): Promise<object> {
  const files: { file: string; outcomes: Outcome[] }[] = [];
  for (const path of [
    ...(paths.length ? [] : listDataFiles(["public/samples"], "", ".csv")),
    ...listDataFiles(paths, "essays", ".csv"),
  ]) {
    // A single answer can be neither rotated nor flagged, and would lower the false positive rate.
    const applications = (await readApplications(path)).filter(({ answers }) => answers.length > 1);
    files.push({ file: basename(path), outcomes: runTrials(applications) });
  }
  return {
    overall: summarizeOutcomes(files.flatMap(({ outcomes }) => outcomes)),
    files: files.map(({ file, outcomes }) => ({ file, ...summarizeOutcomes(outcomes) })),
  };
}

function runTrials(applications: Application[]): Outcome[] {
  const random = createSeededRandom(1);
  const groups = groupByQuestions(applications);
  const sharedIndexes = new Set(groups.filter((group) => group.length >= MIN_SHARED_GROUP_SIZE).flat());
  const outcomes: Outcome[] = [];
  const recordTrial = (steps: Map<number, number>, rotatedTrial: Trial, unrotatedTrial?: Trial): void => {
    const table = applications.map((application, index) => rotateAnswers(application, steps.get(index) ?? 0));
    for (const [index, flags] of findMisaligned(table).entries()) {
      const trial = steps.has(index) ? rotatedTrial : unrotatedTrial;
      if (trial) outcomes.push({ trial, isShared: sharedIndexes.has(index), isFlagged: flags.length > 0 });
    }
  };
  const getAnswerCount = (index: number): number => applications[index]?.answers.length ?? 0;
  const pickRotation = (index: number, randomValue: number): [number, number] => [
    index,
    1 + Math.floor(randomValue * (getAnswerCount(index) - 1)),
  ];
  const order = groups.flatMap((group) => shuffle(group, random));

  recordTrial(new Map(), "someRotatedCaught", "untouchedFlagged");
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const foldIndexes = order.filter((_, index) => index % FOLD_COUNT === fold);
    recordTrial(
      new Map(foldIndexes.map((index) => pickRotation(index, random()))),
      "someRotatedCaught",
      "soundBesideRotatedFlagged",
    );
  }
  // A shifted header rotates every row by the same step: one column to the right, then one to the left.
  for (const randomValue of [0, 0.999])
    recordTrial(new Map(order.map((index) => pickRotation(index, randomValue))), "allRotatedCaught");
  return outcomes;
}

function rotateAnswers(application: Application, step: number): Application {
  const { answers } = application;
  const rotated = answers.map(({ question }, index) => ({ question, text: answers.at(index - step)?.text ?? "" }));
  return { ...application, answers: rotated };
}

function summarizeOutcomes(outcomes: Outcome[]): { sharedByTenOrMore: FlagRates; rest: FlagRates } {
  const trials: Trial[] = ["someRotatedCaught", "allRotatedCaught", "untouchedFlagged", "soundBesideRotatedFlagged"];
  const computeRates = (isShared: boolean): FlagRates =>
    Object.fromEntries(
      trials.map((trial) => {
        const trialOutcomes = outcomes.filter((outcome) => outcome.trial === trial && outcome.isShared === isShared);
        const flagged = trialOutcomes.filter(({ isFlagged }) => isFlagged).length;
        return [
          trial,
          {
            flagged,
            of: trialOutcomes.length,
            rate: trialOutcomes.length ? Number((flagged / trialOutcomes.length).toFixed(3)) : null,
          },
        ];
      }),
    );
  return { sharedByTenOrMore: computeRates(true), rest: computeRates(false) };
}

function shuffle(items: number[], random: () => number): number[] {
  return items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
