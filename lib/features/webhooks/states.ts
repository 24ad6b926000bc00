import type { Prisma } from "#lib/platform/db/generated/client";

export const DELIVERY_STATES = ["pending", "delivered", "failed"] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export const STATE_FILTERS: Record<DeliveryState, Prisma.WebhookDeliveryWhereInput> = {
  pending: { dueAt: { not: null } },
  delivered: { deliveredAt: { not: null } },
  failed: { dueAt: null, deliveredAt: null },
};

export function getDeliveryState({
  dueAt,
  deliveredAt,
}: {
  dueAt: Date | null;
  deliveredAt: Date | null;
}): DeliveryState {
  if (deliveredAt) return "delivered";
  return dueAt ? "pending" : "failed";
}
