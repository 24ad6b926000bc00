import type { Prisma } from "#lib/platform/db/generated/client";
import type { ImportPlan } from "./plan-import.ts";

/** Records each name, company and id that `plan` overwrites. */
export async function writeIdentityChanges(
  tx: Prisma.TransactionClient,
  { rows, idChanges, identities }: ImportPlan,
): Promise<void> {
  const keysById = new Map(identities.map(({ id, key }) => [id, key]));
  const changes: Prisma.IdentityChangeCreateManyInput[] = idChanges.map(({ oldId, newId }) => ({
    applicantId: keysById.get(oldId) as string,
    field: "externalId",
    previousValue: oldId,
    newValue: newId,
  }));
  for (const { match, outcome, application } of rows) {
    if (outcome !== "replaced" || !("stored" in match)) continue;
    for (const field of ["name", "company"] as const) {
      const [previousValue, newValue] = [match.stored[field] ?? "", application[field] ?? ""];
      changes.push({ applicantId: match.stored.key, field, previousValue, newValue });
    }
  }
  const data = changes.filter(({ previousValue, newValue }) => previousValue !== newValue);
  if (data.length) await tx.identityChange.createMany({ data });
}
