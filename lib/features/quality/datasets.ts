import { z } from "zod";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent, writeAuditedChange } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { Outcome, Prisma } from "#lib/platform/db/generated/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { sampleResultIds } from "./label-sample.ts";
import { type Report, reportSchema } from "./report.ts";

export const MAX_DATASET_SIZE = 2000;

export const datasetSchema = z.object({
  cycleId: z.uuid(),
  name: createUserTextSchema(80).trim().min(1),
  size: z.coerce.number().int().min(1).max(MAX_DATASET_SIZE),
});
export type NewDataset = z.input<typeof datasetSchema>;

export interface DatasetDetail {
  id: string;
  name: string;
  items: { applicantId: string; externalId: string; labels: number }[];
  /** Completed experiments, newest first. */
  experiments: { id: string; at: Date; report: Report }[];
}

/** Matches labels with a user's answer. Judge verdicts, helpfulness ratings and skipped items are not ground truth. */
export const ANSWERED_LABEL_FILTER = { truth: { not: Prisma.DbNull } } satisfies Prisma.LabelWhereInput;

/** Creates a dataset of up to `size` applicants: those with the most labels first, then a random sample. */
export async function createDataset(
  actor: Actor | undefined,
  { cycleId, name, size }: z.infer<typeof datasetSchema>,
): Promise<void> {
  authorize(actor, "operate");
  const roleIds = (await listAccessibleRoles(actor, cycleId)).map(({ id }) => id);
  const labelled = await db.label.groupBy({
    by: ["resultId"],
    where: { cycleId, ...ANSWERED_LABEL_FILTER },
    orderBy: { _count: { resultId: "desc" } },
    take: size,
  });
  const candidateIds = [
    ...labelled.map(({ resultId }) => resultId),
    ...(await sampleResultIds(cycleId, roleIds, size, Object.values(Outcome))),
  ];
  const results = await db.result.findMany({
    where: { id: { in: candidateIds }, applicant: { optedOut: false } },
    select: { id: true, applicantId: true },
  });
  const applicantIdByResultId = new Map(results.map(({ id, applicantId }) => [id, applicantId]));
  const byApplicant = Map.groupBy(
    candidateIds.filter((id) => applicantIdByResultId.has(id)),
    (id) => applicantIdByResultId.get(id),
  );
  const resultIds = Array.from(byApplicant.values(), ([resultId]) => resultId as string).slice(0, size);
  if (!resultIds.length) throw new UserError("emptyDataset");
  await db.$transaction(async (tx) => {
    const [dataset] = await tx.dataset.createManyAndReturn({ data: { cycleId, name }, skipDuplicates: true });
    if (!dataset) throw new UserError("datasetExists", { name });
    await tx.datasetItem.createMany({ data: resultIds.map((resultId) => ({ datasetId: dataset.id, resultId })) });
    await writeAuditEvent(
      actor,
      "changed",
      "dataset",
      { cycleId, detail: { datasetId: dataset.id, items: resultIds.length } },
      tx,
    );
  });
}

export async function deleteDataset(actor: Actor | undefined, id: string): Promise<void> {
  authorize(actor, "operate");
  const { cycleId } = requireFound(await db.dataset.findUnique({ where: { id } }));
  await writeAuditedChange(
    actor,
    "dataset",
    { cycleId, detail: { datasetId: id, deleted: true } },
    db.dataset.deleteMany({ where: { id } }),
  );
}

export async function listDatasets(actor: Actor | undefined, cycleId: string): Promise<DatasetDetail[]> {
  authorize(actor, "operate");
  const [datasets, items] = await Promise.all([
    db.dataset.findMany({
      where: { cycleId },
      include: { experiments: { where: { report: { not: Prisma.DbNull } }, orderBy: { createdAt: "desc" } } },
      orderBy: { createdAt: "desc" },
    }),
    db.$queryRaw<(DatasetDetail["items"][number] & { datasetId: string })[]>`
      SELECT i."datasetId", r."applicantId", a."externalId", (
        SELECT count(*)::int FROM "Label" l JOIN "Result" same ON same.id = l."resultId"
        WHERE l."applicantId" = a.id AND same."revisionId" = r."revisionId" AND truth IS NOT NULL) AS labels
      FROM "Dataset" d JOIN "DatasetItem" i ON i."datasetId" = d.id JOIN "Result" r ON r.id = i."resultId"
      JOIN "Applicant" a ON a.id = r."applicantId" WHERE d."cycleId" = ${cycleId}::uuid AND NOT a."optedOut" ORDER BY a.position`,
  ]);
  return datasets.map(({ id, name, experiments }) => ({
    id,
    name,
    items: items.filter(({ datasetId }) => datasetId === id),
    experiments: experiments.map(({ id, createdAt, report }) => ({
      id,
      at: createdAt,
      report: reportSchema.parse(report),
    })),
  }));
}
