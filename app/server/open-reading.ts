import type { Actor } from "#lib/core/access/permissions";
import type { Filter } from "#lib/core/applicants/filter";
import { getReading, type Reading } from "#lib/features/review/get-reading";
import { prioritizeApplicant } from "#lib/features/runs/prioritize-applicant";

/**
 * Returns the reading. If its analysis is still queued, moves that job to the front, because a user is waiting for it.
 * A prefetch moves no job, and is not audited as a view.
 */
export async function openReading(
  actor: Actor | undefined,
  applicantId: string,
  filter: Filter,
  { isPrefetch = false } = {},
): Promise<Reading> {
  const reading = await getReading(actor, applicantId, filter, { isPrefetch });
  if (reading.analysis === "queued" && !isPrefetch) await prioritizeApplicant(actor, applicantId);
  return reading;
}
