import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "#components/forms/action-button";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Badge, type Tone } from "#components/ui/badge";
import { getButtonStyle } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Table } from "#components/ui/table";
import { toQueryString } from "#lib/core/applicants/filter";
import type { Delivery, DeliveryFilter, WebhookSummary } from "#lib/features/webhooks/list-webhooks";
import type { ResendRequest } from "#lib/features/webhooks/manage-webhooks";
import type { Attempt } from "#lib/features/webhooks/send";
import type { DeliveryState } from "#lib/features/webhooks/states";

const TONES: Record<DeliveryState, Tone> = { pending: "neutral", delivered: "accent", failed: "danger" };

interface Props {
  deliveries: Delivery[];
  older?: string;
  webhooks: WebhookSummary[];
  filter: DeliveryFilter;
  resendDeliveries: ServerAction<ResendRequest>;
}

function Attempts({ attempts }: { attempts: Attempt[] }): ReactNode {
  const t = useTranslations("webhooks");
  const formatTime = useTimeFormatter();
  const lastAttempt = attempts.at(-1);
  if (!lastAttempt) return <span className="text-soft">{t("untried")}</span>;
  const formatOutcome = ({ outcome }: Attempt): string => {
    if (outcome === "timeout") return t("timeout");
    if (typeof outcome === "string") return t("noConnection", { code: outcome });
    return t(outcome >= 300 && outcome < 400 ? "redirect" : "reply", { status: String(outcome) });
  };
  return (
    <details>
      <summary className="cursor-pointer">
        {t("tried", { count: attempts.length, last: formatOutcome(lastAttempt) })}
      </summary>
      <ol className="mt-1 text-soft text-xs tabular-nums leading-relaxed">
        {attempts.map((attempt) => (
          <li key={attempt.at}>
            {formatTime(attempt.at, "second")} · {formatOutcome(attempt)}
          </li>
        ))}
      </ol>
    </details>
  );
}

export function DeliveryLog({ deliveries, older, webhooks, filter, resendDeliveries }: Props): ReactNode {
  const t = useTranslations("webhooks");
  const formatTime = useTimeFormatter();
  const isFiltered = Object.values(filter).some(Boolean);
  const head = (["when", "event", "cycle", "address", "attempts", "status"] as const).map((column) => (
    <th key={column}>{t(column)}</th>
  ));
  return (
    <>
      <div className="flex items-center gap-3">
        <h2 className="font-semibold text-base">{t("log")}</h2>
        {filter.state && <Badge tone={TONES[filter.state]}>{t(`states.${filter.state}`)}</Badge>}
        {isFiltered && (
          <Link href="/admin/webhooks" prefetch={false} className="text-accent text-sm underline">
            {t("showAll")}
          </Link>
        )}
      </div>
      {deliveries.length ? (
        <Table label={t("log")} head={head}>
          {deliveries.map(({ id, webhookId, event, cycle, state, attempts, createdAt, dueAt }) => (
            <tr key={id} className="*:whitespace-nowrap">
              <td className="text-soft tabular-nums">{formatTime(createdAt, "second")}</td>
              <td>
                {event}
                <span className="block text-soft text-xs">{id}</span>
              </td>
              <td className="max-w-40 truncate">{cycle}</td>
              <td className="max-w-56 truncate">{webhooks.find((webhook) => webhook.id === webhookId)?.url}</td>
              <td>
                <Attempts attempts={attempts} />
              </td>
              <td className="space-x-2">
                <Badge tone={TONES[state]}>{t(`states.${state}`)}</Badge>
                {state === "failed" && (
                  <ActionButton action={resendDeliveries} input={{ webhookId, id }} className="h-7 px-2.5">
                    {t("resend")}
                  </ActionButton>
                )}
                {dueAt && attempts.length > 0 && (
                  <span className="block text-soft text-xs">{t("next", { time: formatTime(dueAt, "second") })}</span>
                )}
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <EmptyState title={t("noDeliveries")} hint={t(isFiltered ? "noMatchHint" : "noDeliveriesHint")} />
      )}
      {older && (
        <Link href={toQueryString({ ...filter, after: older })} prefetch={false} className={getButtonStyle()}>
          {t("older")}
        </Link>
      )}
    </>
  );
}
