import { STAGE_NAMES, type StageName } from "#engines/result/stages";
import { type Actor, authorize } from "#lib/core/access/permissions";
import type { QualityCounts } from "#lib/core/counters/quality-counters";
import { db } from "#lib/platform/db/client";
import { type Calibration, type ConfusionMatrix, computeCalibration } from "./kappa.ts";

export interface StageQuality extends QualityCounts {
  stage: StageName;
  helpful: number;
  unhelpful: number;
  corrections: number;
}

export interface SetupQuality {
  model: string;
  prompts: string;
  stages: StageQuality[];
  readingCount: number;
  /** Null if fewer than `MIN_READINGS` readings were timed. */
  secondsPerReading: number | null;
}

export interface JudgeQuality {
  stage: "verify" | "coverage";
  model: string;
  promptVersion: string;
  all: Calibration;
  /** Randomly sampled labels only. The others were sampled as suspected errors, so they are biased. */
  random: Calibration;
}

const MIN_READINGS = 10;

export async function getQuality(
  actor: Actor | undefined,
  cycleId: string,
): Promise<{ setups: SetupQuality[]; judges: JudgeQuality[] }> {
  authorize(actor, "operate");
  const [setups, judges] = await Promise.all([listSetups(cycleId), listJudges(cycleId)]);
  return { setups, judges };
}

async function listSetups(cycleId: string): Promise<SetupQuality[]> {
  const counters = await db.qualityCounter.findMany({
    where: { cycleId },
    orderBy: [{ model: "desc" }, { prompts: "asc" }],
  });
  const annotationCounts = await db.annotation.groupBy({
    by: ["counterId", "kind"],
    where: { counterId: { in: counters.map(({ id }) => id) }, retractedAt: null },
    _count: true,
  });
  const countAnnotations = (id: string, ...kinds: string[]): number =>
    annotationCounts.reduce(
      (sum, { counterId, kind, _count }) => sum + (counterId === id && kinds.includes(kind) ? _count : 0),
      0,
    );
  return Array.from(Map.groupBy(counters, ({ model, prompts }) => `${model} ${prompts}`).values(), (rows) => {
    const { readingCount = 0, readingSeconds = 0 } = rows.find(({ stage }) => !stage) ?? {};
    return {
      model: rows[0]?.model ?? "",
      prompts: rows[0]?.prompts ?? "",
      readingCount,
      secondsPerReading: readingCount < MIN_READINGS ? null : readingSeconds / readingCount,
      stages: STAGE_NAMES.flatMap((stage) =>
        rows
          .filter((row) => row.stage === stage)
          .map((row) => ({
            ...row,
            stage,
            helpful: countAnnotations(row.id, "helpful"),
            unhelpful: countAnnotations(row.id, "unhelpful"),
            corrections: countAnnotations(row.id, "correction", "dismissal", "mark"),
          })),
      ),
    };
  });
}

async function listJudges(cycleId: string): Promise<JudgeQuality[]> {
  const rows = await db.$queryRaw<
    (Omit<JudgeQuality, "all" | "random"> & { random: boolean; cell: number; labels: number })[]
  >`
    SELECT stage, model, "promptVersion", source = 'random' AS random,
      2 * (NOT verdict)::int + (NOT truth::boolean)::int AS cell, count(*)::int AS labels
    FROM "Label" l JOIN "Call" c ON c."applicantId" = l."applicantId" AND c.key = l."callKey"
    WHERE l."cycleId" = ${cycleId}::uuid AND verdict IS NOT NULL AND truth IS NOT NULL
    GROUP BY 1, 2, 3, 4, 5 ORDER BY 1 DESC, 2, 3`;
  const calibrateRows = (subset: typeof rows): Calibration =>
    computeCalibration(
      [0, 1, 2, 3].map((cellIndex) =>
        subset.reduce((sum, { cell, labels }) => sum + (cell === cellIndex ? labels : 0), 0),
      ) as ConfusionMatrix,
    );
  return Array.from(
    Map.groupBy(rows, (row) => `${row.stage} ${row.model} ${row.promptVersion}`).values(),
    (judgeRows) => {
      const { stage, model, promptVersion } = judgeRows[0] as (typeof rows)[number];
      return {
        stage,
        model,
        promptVersion,
        all: calibrateRows(judgeRows),
        random: calibrateRows(judgeRows.filter(({ random }) => random)),
      };
    },
  );
}
