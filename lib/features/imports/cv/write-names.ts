import { knownValueSchema } from "#engines/essay/known-value";
import type { Prisma } from "#lib/platform/db/generated/client";
import { toKnownNames } from "./cv.ts";
import type { Attachment } from "./plan-cvs.ts";

/**
 * Sets the CV's name on applicants who have none, and adds its other spellings to `knownValues` for masking. Returns
 * the number of applicants whose name was set.
 */
export async function writeNames(
  tx: Prisma.TransactionClient,
  cycleId: string,
  attachments: Attachment[],
): Promise<number> {
  const namesByCode = new Map(attachments.map(({ externalId, names }) => [externalId, names]));
  const applicants = await tx.applicant.findMany({
    where: { cycleId, externalId: { in: [...namesByCode.keys()] } },
    select: { id: true, externalId: true, name: true, knownValues: true },
  });
  let namedCount = 0;
  for (const applicant of applicants) {
    const names = namesByCode.get(applicant.externalId) ?? [];
    const name = applicant.name || (names[0] ?? "");
    const stored = knownValueSchema.array().parse(applicant.knownValues);
    const added = toKnownNames(names, name).filter(({ value }) => !stored.some((known) => known.value === value));
    if (name === applicant.name && !added.length) continue;
    if (name !== applicant.name) namedCount++;
    await tx.applicant.update({ where: { id: applicant.id }, data: { name, knownValues: [...stored, ...added] } });
  }
  return namedCount;
}
