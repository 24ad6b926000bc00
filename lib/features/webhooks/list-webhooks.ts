import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { toOptionalParam } from "#lib/core/applicants/filter";
import { db } from "#lib/platform/db/client";
import { payloadSchema } from "./queue-event.ts";
import { type Attempt, attemptSchema } from "./send.ts";
import { DELIVERY_STATES, type DeliveryState, getDeliveryState, STATE_FILTERS } from "./states.ts";

const PAGE_SIZE = 50;

export const deliveryFilterSchema = z.object({
  webhook: toOptionalParam(z.uuid()),
  state: toOptionalParam(z.enum(DELIVERY_STATES)),
  /** The id of the previous page's last delivery. */
  after: toOptionalParam(z.uuid()),
});
export type DeliveryFilter = z.infer<typeof deliveryFilterSchema>;

export interface WebhookSummary extends Record<DeliveryState, number> {
  id: string;
  url: string;
}

export interface Delivery {
  id: string;
  webhookId: string;
  event: z.infer<typeof payloadSchema>["type"];
  /** Absent once the cycle is erased. */
  cycle?: string;
  state: DeliveryState;
  attempts: Attempt[];
  createdAt: Date;
  dueAt: Date | null;
}

export async function listWebhooks(actor: Actor | undefined): Promise<WebhookSummary[]> {
  authorize(actor, "integrate");
  const [webhooks, counts] = await Promise.all([
    db.webhook.findMany({ select: { id: true, url: true }, orderBy: { id: "asc" } }),
    db.webhookDelivery.groupBy({ by: "webhookId", _count: { _all: true, dueAt: true, deliveredAt: true } }),
  ]);
  return webhooks.map((webhook) => {
    const {
      _all = 0,
      dueAt = 0,
      deliveredAt = 0,
    } = counts.find(({ webhookId }) => webhookId === webhook.id)?._count ?? {};
    return { ...webhook, pending: dueAt, delivered: deliveredAt, failed: _all - dueAt - deliveredAt };
  });
}

/** Returns a page of deliveries, newest first. Pass `older` as `after` for the next page. */
export async function listDeliveries(
  actor: Actor | undefined,
  { webhook, state, after }: DeliveryFilter,
): Promise<{ deliveries: Delivery[]; older?: string }> {
  authorize(actor, "integrate");
  const rows = await db.webhookDelivery.findMany({
    where: { webhookId: webhook, ...(state && STATE_FILTERS[state]), NOT: { id: after } },
    include: { cycle: { select: { name: true } } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    cursor: after ? { id: after } : undefined,
    take: PAGE_SIZE + 1,
  });
  const deliveries = rows.slice(0, PAGE_SIZE).map((row) => ({
    id: row.id,
    webhookId: row.webhookId,
    event: payloadSchema.parse(row.payload).type,
    cycle: row.cycle?.name,
    state: getDeliveryState(row),
    attempts: z.array(attemptSchema).parse(row.attempts),
    createdAt: row.createdAt,
    dueAt: row.dueAt,
  }));
  return { deliveries, older: rows.length > PAGE_SIZE ? deliveries.at(-1)?.id : undefined };
}
