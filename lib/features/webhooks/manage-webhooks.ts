import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { STATE_FILTERS } from "./states.ts";

export const newWebhookSchema = z.object({ url: z.string().max(2000) });

/** Without `id`, all of the webhook's failed deliveries are resent. */
export const resendSchema = z.object({ webhookId: z.uuid(), id: z.uuid().optional() });
export type ResendRequest = z.infer<typeof resendSchema>;

/**
 * Returns the signing secret, which is shown only once. Private addresses are allowed, because hiring systems use them.
 */
export async function addWebhook(actor: Actor | undefined, input: z.infer<typeof newWebhookSchema>): Promise<string> {
  authorize(actor, "integrate");
  const url = URL.parse(input.url);
  if (!url || !["http:", "https:"].includes(url.protocol)) throw new UserError("webhookNotHttp");
  if (url.username || url.password) throw new UserError("webhookCredentials");
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  await db.$transaction(async (tx) => {
    const { id } = await tx.webhook.create({ data: { url: url.href, secret } });
    // Only the origin is logged: a path or query may contain a token, and audit events are permanent.
    await writeAuditEvent(actor, "changed", "webhook", { detail: { webhookId: id, added: url.origin } }, tx);
  });
  return secret;
}

/** Deletes the webhook with its deliveries, including pending ones. Throws `notFound`. */
export async function removeWebhook(actor: Actor | undefined, id: string): Promise<void> {
  authorize(actor, "integrate");
  await db.$transaction(async (tx) => {
    requireFound((await tx.webhook.deleteMany({ where: { id } })).count);
    await writeAuditEvent(actor, "changed", "webhook", { detail: { webhookId: id, removed: true } }, tx);
  });
}

/** Restarts the retry schedule of failed deliveries, which keep their ids. */
export async function resendFailedDeliveries(
  actor: Actor | undefined,
  { webhookId, id }: ResendRequest,
): Promise<void> {
  authorize(actor, "integrate");
  await db.$transaction(async (tx) => {
    const { count } = await tx.webhookDelivery.updateMany({
      where: { webhookId, id, ...STATE_FILTERS.failed },
      data: { dueAt: new Date(), failures: 0 },
    });
    if (count)
      await writeAuditEvent(actor, "changed", "webhook", { detail: { webhookId, deliveryId: id, resent: count } }, tx);
  });
}
