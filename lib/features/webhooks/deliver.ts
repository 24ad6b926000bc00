import { waitForAll } from "#engines/model/wait-for-all";
import { db } from "#lib/platform/db/client";
import type { Webhook } from "#lib/platform/db/generated/client";
import { log } from "#lib/platform/logging/log";
import { runPollingLoop } from "#lib/platform/process/polling-loop";
import { payloadSchema } from "./queue-event.ts";
import { isSuccessful, sendSignedRequest } from "./send.ts";

const POLL_INTERVAL_MS = 1000;
const BATCH_SIZE = 8;
const TIMEOUT_MS = 15_000;
/** A claimed delivery is due again after this, in case its worker was killed. */
const LEASE_SECONDS = 60;
/** The delay after each failure: nine attempts in about a day. */
const RETRY_DELAYS_SECONDS = [5, 60, 300, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600];

interface ClaimedDelivery {
  id: string;
  payload: unknown;
  failures: number;
  dueAt: Date;
  createdAt: Date;
  applicantCode: string | null;
}

interface DeliveryOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

/**
 * Leases up to `BATCH_SIZE` due deliveries. The employer's id is joined here so that deliveries need not store it; only
 * an undelivered `applicant.erased` does.
 */
function claimDueDeliveries(webhookId: string): Promise<ClaimedDelivery[]> {
  return db.$queryRaw`
    WITH due AS MATERIALIZED (
      SELECT id FROM "WebhookDelivery" WHERE "webhookId" = ${webhookId}::uuid AND "dueAt" <= now()
      ORDER BY "dueAt" LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE "WebhookDelivery" d SET "dueAt" = now() + make_interval(secs => ${LEASE_SECONDS}) FROM due WHERE d.id = due.id
    RETURNING d.id, payload, failures, "dueAt", "createdAt",
      (SELECT "externalId" FROM "Applicant" WHERE id = d."applicantId") AS "applicantCode"`;
}

function buildRequestBody({ payload, createdAt, applicantCode }: ClaimedDelivery): string {
  const { type, data } = payloadSchema.parse(payload);
  return JSON.stringify({
    type,
    timestamp: createdAt,
    data: applicantCode === null ? data : { ...data, applicantCode },
  });
}

/**
 * Sends `delivery` and records the attempt. Each update requires the lease's `dueAt`, so a stalled worker cannot
 * overwrite another's result.
 */
async function attemptDelivery(
  webhook: Webhook,
  delivery: ClaimedDelivery,
  { signal, timeoutMs = TIMEOUT_MS }: DeliveryOptions,
): Promise<void> {
  const { id, dueAt, failures, createdAt } = delivery;
  const attempt = await sendSignedRequest(
    webhook,
    { id, body: buildRequestBody(delivery) },
    { signal, timeoutMs },
  ).catch(() => {});
  // The worker is stopping: release the lease without counting a failure.
  if (!attempt) return void (await db.webhookDelivery.updateMany({ where: { id, dueAt }, data: { dueAt: createdAt } }));
  const isDelivered = isSuccessful(attempt);
  const retryDelaySeconds = isDelivered ? undefined : RETRY_DELAYS_SECONDS[failures];
  await db.$executeRaw`
    UPDATE "WebhookDelivery" SET attempts = attempts || ${JSON.stringify([attempt])}::jsonb,
      failures = ${isDelivered ? failures : failures + 1}, "deliveredAt" = CASE WHEN ${isDelivered} THEN now() END,
      payload = CASE WHEN ${isDelivered} THEN payload #- '{data,applicantCode}' ELSE payload END,
      "dueAt" = now() + make_interval(secs => ${retryDelaySeconds ?? null}::int)
    WHERE id = ${id}::uuid AND "dueAt" = ${dueAt}`;
  if (!isDelivered && !retryDelaySeconds)
    log.warn({ webhookId: webhook.id, deliveryId: id }, "webhook delivery failed after its last retry");
}

/** Sends the due deliveries of `webhook`, `BATCH_SIZE` at a time, until none is due or `options.signal` aborts. */
export async function sendDueDeliveries(webhook: Webhook, options: DeliveryOptions = {}): Promise<void> {
  while (!options.signal?.aborted) {
    const batch = await claimDueDeliveries(webhook.id);
    if (!batch.length) return;
    await waitForAll(batch.map((delivery) => attemptDelivery(webhook, delivery, options)));
  }
}

/** Polls until `signal` aborts. Each webhook has its own task, so that a slow endpoint does not delay the others. */
export async function runWebhookDispatcher(signal: AbortSignal): Promise<void> {
  const activeTasks = new Map<string, Promise<unknown>>();
  await runPollingLoop(signal, POLL_INTERVAL_MS, async function startDeliveryTasks() {
    for (const webhook of await db.webhook.findMany({ where: { id: { notIn: [...activeTasks.keys()] } } })) {
      const task = sendDueDeliveries(webhook, { signal })
        .catch((error: unknown) => log.error({ error, webhookId: webhook.id }, "delivering webhooks failed"))
        .finally(() => activeTasks.delete(webhook.id));
      activeTasks.set(webhook.id, task);
    }
  });
  await Promise.all(activeTasks.values());
}
