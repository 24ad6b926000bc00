import { randomInt, randomUUID } from "node:crypto";
import { listOutputs, type ModelOutput } from "#engines/quality/outputs";
import { getAnnotatedPartId, getPartIdPrefix } from "#engines/result/part-id";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { loadResult } from "#lib/features/appeals/load-result";
import { db } from "#lib/platform/db/client";
import type { Annotation, Outcome, Prisma } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";

type Candidate = ModelOutput & { applicantId: string; resultId: string };
type SampleItem = [Candidate, source: "random" | "flagged" | "corrected" | "disliked"];

/**
 * The sample size, and the maximum for each targeted source. Random items fill the remainder, which is at least half.
 */
const SAMPLE_LIMITS = { size: 20, annotated: 6, flagged: 4 };
/** The order in which random items are sampled. Judged kinds are most frequent, because kappa needs many labels. */
const KIND_ROTATION = [
  "claim",
  "coverage",
  "claim",
  "evidence",
  "claim",
  "coverage",
  "keywords",
  "claim",
  "coverage",
  "evidence",
];

const shuffle = <T>(items: T[]): T[] =>
  items
    .map((item) => ({ item, sortKey: randomInt(2 ** 40) }))
    .sort((a, b) => a.sortKey - b.sortKey)
    .map(({ item }) => item);

/** Returns the latest result id of up to `count` random applicants. Skips opted-out and alignment-blocked ones. */
export async function sampleResultIds(
  cycleId: string,
  roleIds: string[],
  count: number,
  outcomes: Outcome[],
): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT newest.id FROM (
      SELECT id FROM "Applicant" WHERE "cycleId" = ${cycleId}::uuid AND "roleId" = ANY(${roleIds}::uuid[])
        AND outcome = ANY(${outcomes}::"Outcome"[]) AND NOT "optedOut" AND NOT "alignmentBlocked" ORDER BY random() LIMIT ${count}
    ) drawn, LATERAL (SELECT id FROM "Result" WHERE "applicantId" = drawn.id ORDER BY version DESC LIMIT 1) newest`;
  return rows.map(({ id }) => id);
}

async function listUnlabelledOutputs(resultId: string): Promise<Candidate[]> {
  const result = await loadResult(resultId);
  if (!result) return [];
  const { applicantId } = result.row;
  const labels = await db.label.findMany({ where: { applicantId }, select: { callKey: true, part: true } });
  return listOutputs(result.analysis, result.calls)
    .filter(({ callKey, part }) => !labels.some((label) => label.callKey === callKey && label.part === part))
    .map((output) => ({ ...output, applicantId, resultId }));
}

async function sampleAnnotatedOutputs(cycleId: string, roleIds: string[]): Promise<SampleItem[]> {
  const annotations = await db.$queryRaw<(Pick<Annotation, "kind" | "target"> & { resultId: string })[]>`
    SELECT n."resultId", n.kind, n.target FROM "QualityCounter" t JOIN "Annotation" n ON n."counterId" = t.id
    JOIN "Revision" v ON v.id = n."revisionId" JOIN "Applicant" a ON a.id = v."applicantId"
    WHERE t."cycleId" = ${cycleId}::uuid AND t.model <> '' AND n.kind <> 'helpful' AND n."retractedAt" IS NULL
      AND a."roleId" = ANY(${roleIds}::uuid[]) AND NOT a."optedOut"
      AND NOT EXISTS (SELECT FROM "Label" l WHERE l."resultId" = n."resultId" AND l.part IN (n.target, ${getPartIdPrefix("evidence")}::text || n.target))
    ORDER BY random() LIMIT ${SAMPLE_LIMITS.size}`;
  const items = await Promise.all(
    annotations.map(async (annotation): Promise<SampleItem[]> => {
      const output = (await listUnlabelledOutputs(annotation.resultId)).findLast(
        ({ part }) => part === getAnnotatedPartId(annotation),
      );
      return output ? [[output, annotation.kind === "unhelpful" ? "disliked" : "corrected"]] : [];
    }),
  );
  return items.flat().slice(0, SAMPLE_LIMITS.annotated);
}

/**
 * Assigns `actor` a sample of outputs that have no label yet, in random order, so that the order does not reveal the
 * source. Throws `nothingToLabel` if there are none.
 */
export async function createLabelSample(actor: Actor | undefined, cycleId: string): Promise<void> {
  authorize(actor, "inspect");
  const roleIds = (await listAccessibleRoles(actor, cycleId)).map(({ id }) => id);
  const results = await sampleResultIds(cycleId, roleIds, SAMPLE_LIMITS.size, ["model", "mixed", "failed"]);
  const pool = shuffle((await Promise.all(results.map(listUnlabelledOutputs))).flat());
  const getCandidateKey = ({ applicantId, callKey, part }: Candidate): string => `${applicantId} ${callKey} ${part}`;
  const flagged = shuffle(pool.filter(({ subject, verdict }) => subject.kind === "claim" && verdict === false));
  const targetedItems = [
    ...flagged.slice(0, SAMPLE_LIMITS.flagged).map((output): SampleItem => [output, "flagged"]),
    ...(await sampleAnnotatedOutputs(cycleId, roleIds)),
  ];
  const sample = new Map(targetedItems.map((item) => [getCandidateKey(item[0]), item]));
  // A targeted item that is also sampled at random counts as random; otherwise the random subset would under-represent
  // errors.
  const byKind = Map.groupBy(pool, ({ subject }) => subject.kind as string);
  for (let index = 0; index < SAMPLE_LIMITS.size * KIND_ROTATION.length && sample.size < SAMPLE_LIMITS.size; index++) {
    const output = byKind.get(KIND_ROTATION[index % KIND_ROTATION.length] as string)?.pop();
    if (output) sample.set(getCandidateKey(output), [output, "random"]);
  }
  if (!sample.size) throw new UserError("nothingToLabel");

  // The queue is ordered by id, so random UUIDs shuffle it.
  const data = Array.from(
    sample.values(),
    ([output, source]): Prisma.LabelCreateManyInput => ({
      ...output,
      id: randomUUID(),
      cycleId,
      source,
      labellerId: actor.id,
    }),
  );
  await db.label.createMany({ data, skipDuplicates: true });
}
