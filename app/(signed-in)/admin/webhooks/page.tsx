import type { ReactNode } from "react";
import { InvalidFilter } from "#components/ui/invalid-filter";
import { DeliveryLog } from "#components/webhooks/delivery-log";
import { WebhookList } from "#components/webhooks/webhook-list";
import { deliveryFilterSchema, listDeliveries, listWebhooks } from "#lib/features/webhooks/list-webhooks";
import { addWebhookAction, removeWebhookAction, resendDeliveriesAction } from "../../../actions/webhooks.ts";
import { loadPage, type PageProps } from "../../../server/session.ts";

export default async function WebhooksPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { data: filter, error } = deliveryFilterSchema.safeParse(await searchParams);
  if (error) return <InvalidFilter issues={error.issues} />;
  const [webhooks, log] = await loadPage((actor) => Promise.all([listWebhooks(actor), listDeliveries(actor, filter)]));
  return (
    <>
      <WebhookList
        webhooks={webhooks}
        addWebhook={addWebhookAction}
        removeWebhook={removeWebhookAction}
        resendDeliveries={resendDeliveriesAction}
      />
      {webhooks.length > 0 && (
        <DeliveryLog {...log} {...{ webhooks, filter }} resendDeliveries={resendDeliveriesAction} />
      )}
    </>
  );
}
