import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Plan, planSchema } from "#engines/pipeline/replay";
import { countParts, type PartCounts } from "#engines/quality/count-parts";
import { type Analysis, analysisSchema, type Part } from "#engines/result/analysis";
import { groupDraftedPartsByStage, listParts } from "#engines/result/part";
import { findPartStage } from "#engines/result/part-id";
import { requireAccessibleApplicant } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import { Prisma } from "#lib/platform/db/generated/client";

export interface QualityCounts extends PartCounts {
  readingCount: number;
  readingSeconds: number;
}
export interface AnalysisWithPlan {
  analysis: Analysis;
  plan?: Plan;
}
type CounterIncrement = Partial<QualityCounts> & { stage: string };

const COUNT_COLUMNS: (keyof QualityCounts)[] = [
  "partCount",
  "firstPassCount",
  "rejectedCount",
  "recoveredCount",
  "fallbackCount",
  "failedCount",
  "removedCount",
  "readingCount",
  "readingSeconds",
];
const joinCountColumns = (formatColumn: (column: string) => string): Prisma.Sql =>
  Prisma.raw(COUNT_COLUMNS.map((name) => formatColumn(`"${name}"`)).join());

/**
 * Builds the SQL that adds `increments` to the quality counters. `cycle` is a query for the `cycleId`; if it returns no
 * row, nothing is added.
 */
export const buildCounterUpsert = (
  cycle: Prisma.Sql,
  plan: Plan | undefined,
  increments: CounterIncrement[],
): Prisma.Sql => Prisma.sql`
  INSERT INTO "QualityCounter" AS counter (id, "cycleId", model, prompts, stage, ${joinCountColumns((column) => column)})
  SELECT gen_random_uuid(), cycle."cycleId", ${plan?.model ?? ""}, ${plan?.prompts ?? ""}, stage, ${joinCountColumns((column) => `coalesce(${column}, 0)`)}
  FROM (${cycle}) cycle, jsonb_populate_recordset(NULL::"QualityCounter", ${JSON.stringify(increments)}::jsonb)
  ON CONFLICT ("cycleId", model, prompts, stage) DO UPDATE SET ${joinCountColumns((column) => `${column} = counter.${column} + excluded.${column}`)}
  RETURNING id`;

/**
 * Returns per-stage counts of the parts that are new since `previous`. Parts that were reused, or rebuilt from the same
 * replies, are already counted. Keywords are excluded, because they have no drafts of their own.
 */
export function countNewParts(
  { analysis, plan }: AnalysisWithPlan,
  previous: AnalysisWithPlan | undefined,
): CounterIncrement[] {
  const previousParts = new Map(previous && listParts(previous.analysis).map((part) => [part.id, part]));
  const hasSameModelAndPrompts =
    previous && previous.plan?.model === plan?.model && previous.plan?.prompts === plan?.prompts;
  const isNew = (part: Part): boolean =>
    part !== previousParts.get(part.id) &&
    !(hasSameModelAndPrompts && isDeepStrictEqual(JSON.parse(JSON.stringify(part)), previousParts.get(part.id)));
  return Object.entries(groupDraftedPartsByStage(analysis)).map(([stage, parts]) => ({
    stage,
    ...countParts(parts.filter(isNew)),
  }));
}

async function incrementCounter(
  cycleId: string,
  plan: unknown,
  increment: CounterIncrement,
): Promise<string | undefined> {
  const cycle = Prisma.sql`SELECT ${cycleId}::uuid AS "cycleId"`;
  return (
    await db.$queryRaw<{ id: string }[]>(buildCounterUpsert(cycle, planSchema.safeParse(plan).data, [increment]))
  )[0]?.id;
}

/**
 * Returns the counter id for the model and prompts that first produced `part`, which may predate `resultId`. Creates
 * the counter if needed. Returns undefined if the result has no such part.
 */
export async function findCounterIdForPart(
  cycleId: string,
  revisionId: string,
  resultId: string,
  part: string,
): Promise<string | undefined> {
  const results = await db.result.findMany({ where: { revisionId }, orderBy: { version: "asc" } });
  const occurrences = results.flatMap(({ id, plan, analysis }) =>
    listParts(analysisSchema.parse(analysis))
      .filter((candidate) => candidate.id === part)
      .map(({ rerunFailed: _rerunFailed, ...content }) => ({ id, plan, content })),
  );
  const viewedOccurrence = occurrences.find(({ id }) => id === resultId);
  const firstOccurrence = occurrences.find(({ content }) => isDeepStrictEqual(content, viewedOccurrence?.content));
  const stage = findPartStage(part);
  return firstOccurrence && stage && incrementCounter(cycleId, firstOccurrence.plan, { stage });
}

export const readingTimeSchema = z.object({
  resultId: z.uuid(),
  seconds: z.int().min(1).max(7200),
  /** False if the reader has opened this applicant before. */
  first: z.boolean(),
});

/** Adds `seconds` to the cycle's total reading time. Neither the reader nor the applicant is stored. */
export async function addReadingTime(
  actor: Actor | undefined,
  { resultId, seconds, first }: z.infer<typeof readingTimeSchema>,
): Promise<void> {
  authorize(actor, "review");
  const { cycleId } = await requireAccessibleApplicant(actor, { results: { some: { id: resultId } } });
  const result = await db.result.findUnique({ where: { id: resultId }, select: { plan: true } });
  await incrementCounter(cycleId, result?.plan, { stage: "", readingSeconds: seconds, readingCount: Number(first) });
}
