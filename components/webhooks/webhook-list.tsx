"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { EmptyState } from "#components/ui/empty-state";
import { Field } from "#components/ui/field";
import { Card } from "#components/ui/page";
import { SecretField } from "#components/ui/secret-field";
import type { WebhookSummary } from "#lib/features/webhooks/list-webhooks";
import type { ResendRequest } from "#lib/features/webhooks/manage-webhooks";
import { DELIVERY_STATES } from "#lib/features/webhooks/states";

interface Props {
  webhooks: WebhookSummary[];
  addWebhook: ServerAction<{ url: string }, string>;
  removeWebhook: ServerAction<string>;
  resendDeliveries: ServerAction<ResendRequest>;
}

function AddDialog({ addWebhook, onClose }: Pick<Props, "addWebhook"> & { onClose(): void }): ReactNode {
  const t = useTranslations("webhooks");
  const [secret, setSecret] = useState<string>();
  return (
    <Dialog title={t("add")} onClose={onClose}>
      {secret ? (
        <>
          <SecretField label={t("secret")} hint={t("secretHint")} value={secret} />
          <Button className="ml-2" onClick={onClose}>
            {t("secretSaved")}
          </Button>
        </>
      ) : (
        <ActionForm action={addWebhook} onSuccess={setSecret} submitLabel={t("create")}>
          <Field label={t("address")} hint={t("addressHint")} name="url" type="url" maxLength={2000} required />
        </ActionForm>
      )}
    </Dialog>
  );
}

export function WebhookList({ webhooks, addWebhook, removeWebhook, resendDeliveries }: Props): ReactNode {
  const t = useTranslations("webhooks");
  const [isAdding, setAdding] = useState(false);
  const [webhookToRemove, setWebhookToRemove] = useState<WebhookSummary>();
  const addButton = (
    <Button variant={webhooks.length ? "outline" : "primary"} onClick={() => setAdding(true)}>
      <Plus /> {t("add")}
    </Button>
  );
  return (
    <>
      {webhooks.length ? (
        <Card title={t("addresses")} hint={t("hint")}>
          <ul className="divide-y border-y">
            {webhooks.map((webhook) => (
              <li key={webhook.id} className="flex flex-wrap items-center gap-x-4 gap-y-2 py-3 text-sm">
                <span className="min-w-48 flex-1 break-all font-medium">{webhook.url}</span>
                {DELIVERY_STATES.map((state) => (
                  <Link
                    key={state}
                    href={`?${new URLSearchParams({ webhook: webhook.id, state })}`}
                    prefetch={false}
                    className={`py-1 tabular-nums underline ${state === "failed" && webhook.failed ? "text-danger" : "text-soft"}`}
                  >
                    {t("tally", { state: t(`states.${state}`), count: webhook[state] })}
                  </Link>
                ))}
                {webhook.failed > 0 && (
                  <ActionButton action={resendDeliveries} input={{ webhookId: webhook.id }}>
                    {t("resendAll")}
                  </ActionButton>
                )}
                <Button variant="ghost" onClick={() => setWebhookToRemove(webhook)}>
                  {t("remove")}
                </Button>
              </li>
            ))}
          </ul>
          {addButton}
        </Card>
      ) : (
        <EmptyState title={t("empty")} hint={t("hint")}>
          {addButton}
        </EmptyState>
      )}
      {isAdding && <AddDialog addWebhook={addWebhook} onClose={() => setAdding(false)} />}
      {webhookToRemove && (
        <Dialog title={t("removeTitle")} hint={t("removeHint")} onClose={() => setWebhookToRemove(undefined)}>
          <ActionForm
            action={removeWebhook}
            buildInput={() => webhookToRemove.id}
            onSuccess={() => setWebhookToRemove(undefined)}
            submitLabel={t("remove")}
          >
            <p className="break-all font-medium text-sm">{webhookToRemove.url}</p>
          </ActionForm>
        </Dialog>
      )}
    </>
  );
}
