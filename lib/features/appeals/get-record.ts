import { buildApplicantAccessFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { authorizeUnmasked } from "#lib/core/applicants/resolve-view";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";

export interface RecordHeading {
  id: string;
  externalId: string;
  name: string;
  cycleId: string;
  optedOut: boolean;
}

export async function getRecordHeading(actor: Actor | undefined, id: string): Promise<RecordHeading> {
  authorize(actor, "inspect");
  authorizeUnmasked(actor);
  const select = { id: true, externalId: true, name: true, cycleId: true, optedOut: true };
  return requireFound(await db.applicant.findFirst({ where: { id, ...buildApplicantAccessFilter(actor) }, select }));
}
