import { z } from "zod";
import { Prisma } from "#lib/platform/db/generated/client";

export const payloadSchema = z.object({
  type: z.enum(["run.finished", "decision.recorded", "applicant.erased", "cycle.erased"]),
  data: z.record(z.string(), z.union([z.string(), z.boolean()])),
});

/**
 * Builds the SQL that queues each row of `events` for every webhook. `events` selects a cycle id, an applicant id and a
 * payload. A delivery is deleted with its cycle or applicant, unless that id is null.
 */
export const buildEventInsert = (events: Prisma.Sql): Prisma.Sql =>
  // FOR KEY SHARE skips a webhook that is being deleted, which would otherwise cause a foreign key violation.
  Prisma.sql`
    INSERT INTO "WebhookDelivery" ("webhookId", "cycleId", "applicantId", payload)
    SELECT webhook.id, events.* FROM (${events}) events, LATERAL (SELECT id FROM "Webhook" FOR KEY SHARE) webhook`;

/** Like `buildEventInsert`, for the finished runs in a CTE named `updated_runs`, which must return whole rows. */
export const RUN_FINISHED_EVENT_INSERT = buildEventInsert(Prisma.sql`
  SELECT "cycleId", NULL::uuid, jsonb_build_object('type', 'run.finished', 'data', jsonb_build_object(
    'cycleId', "cycleId", 'runId', id, 'cancelled', cancelled, 'trial', trial))
  FROM updated_runs WHERE status = 'finished'`);

/** Queues `payload` for every webhook. If `cycleId` is given, the deliveries are deleted with that cycle. */
export async function queueEvent(
  tx: Prisma.TransactionClient,
  payload: z.infer<typeof payloadSchema>,
  cycleId?: string,
): Promise<void> {
  const event = Prisma.sql`SELECT ${cycleId ?? null}::uuid, NULL::uuid, ${JSON.stringify(payload)}::jsonb`;
  await tx.$executeRaw(buildEventInsert(event));
}
