import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Criterion, criterionSchema } from "#engines/stages/screening/rubric";
import { NEEDS_SCREENING_FILTER } from "#lib/core/applicants/screening-filters";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";

export const criteriaSchema = z.array(criterionSchema);

export const getRubricCriteria = async (rubricId: string, tx: Prisma.TransactionClient = db): Promise<Criterion[]> =>
  criteriaSchema.parse(
    (await tx.rubric.findUniqueOrThrow({ where: { id: rubricId }, select: { criteria: true } })).criteria,
  );

/** Compares two stored criteria lists, ignoring their citations of the posting, which no screening uses. */
export function hasSameCriteria(first: unknown, second: unknown): boolean {
  const omitCites = (criteria: unknown): unknown =>
    criteriaSchema.parse(criteria).map(({ cites: _cites, ...criterion }) => criterion);
  return isDeepStrictEqual(omitCites(first), omitCites(second));
}

/** Makes `rubricId` the role's active rubric, and marks the applicants who need a screening under it. */
export async function activateRubric(
  tx: Prisma.TransactionClient,
  roleId: string,
  rubricId: string,
  isReactivation: boolean,
): Promise<void> {
  await tx.role.update({ where: { id: roleId }, data: { rubricId } });
  await tx.applicant.updateMany({ where: { roleId, ...NEEDS_SCREENING_FILTER }, data: { awaitsScreening: true } });
  if (!isReactivation) return;
  // A queued applicant stays marked, because a job that started while screening was off stores no screening.
  await tx.$executeRaw`
    UPDATE "Applicant" a SET "awaitsScreening" = false
    WHERE "roleId" = ${roleId}::uuid AND "awaitsScreening" AND outcome IS NOT NULL AND "queuedRunId" IS NULL
      AND ${rubricId} = (
        SELECT analysis->'screening'->>'rubricId' FROM "Result" WHERE "applicantId" = a.id ORDER BY version DESC LIMIT 1
      )`;
}
