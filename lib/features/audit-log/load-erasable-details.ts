import { db } from "#lib/platform/db/client";
import type { AuditEntry } from "./read-audit.ts";

type EventDetail = [eventId: number, detail: AuditEntry["detail"]];

async function loadApprovers(entries: AuditEntry[]): Promise<EventDetail[]> {
  const closings = entries.filter(({ subject, detail }) => subject === "round" && detail.change === "closed");
  if (!closings.length) return [];
  const roundEvents = await db.roundEvent.findMany({
    where: { id: { in: closings.map(({ detail }) => String(detail.eventId)) } },
  });
  return closings.flatMap(({ id, detail }): EventDetail[] => {
    const approver = roundEvents.find((event) => event.id === detail.eventId)?.approver;
    return approver ? [[id, { approver }]] : [];
  });
}

/**
 * A `decided` event has no decision id. Each decision is committed with exactly one event, and both tables are
 * append-only, so the rows of one applicant and round are paired by rank, newest first.
 */
async function loadChoices(entries: AuditEntry[]): Promise<EventDetail[]> {
  const applicantIds = entries.flatMap(({ action, applicantId }) => (action === "decided" && applicantId) || []);
  if (!applicantIds.length) return [];
  const rows = await db.$queryRaw<{ id: bigint; choice: string }[]>`
    WITH events AS (
      SELECT id, "applicantId", "actorId", detail ->> 'round' AS key,
        row_number() OVER (PARTITION BY "applicantId", detail ->> 'round' ORDER BY id DESC) AS rank
      FROM "AuditEvent" WHERE "applicantId" = ANY(${applicantIds}::uuid[]) AND action = 'decided'
    ), decisions AS (
      SELECT "applicantId", "authorId" AS "actorId", key, CASE WHEN override THEN 'override' ELSE choice::text END AS choice,
        row_number() OVER (PARTITION BY "applicantId", key ORDER BY "createdAt" DESC) AS rank
      FROM "Decision" JOIN "Round" r ON r.id = "roundId" WHERE "applicantId" = ANY(${applicantIds}::uuid[])
    )
    SELECT id, choice FROM events JOIN decisions USING ("applicantId", "actorId", key, rank)`;
  return rows.map(({ id, choice }) => [Number(id), { choice }]);
}

/** Returns, by event id, the `detail` fields that are joined at read time so that an erasure removes them. */
export async function loadErasableDetails(entries: AuditEntry[]): Promise<Map<number, AuditEntry["detail"]>> {
  return new Map((await Promise.all([loadApprovers(entries), loadChoices(entries)])).flat());
}
