import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import type { RoundHistoryEntry } from "#lib/features/rounds/get-round-overview";
import { UNFINISHED_KINDS } from "#lib/features/rounds/unfinished";

export function RoundHistory({ history }: { history: RoundHistoryEntry[] }): ReactNode {
  const t = useTranslations("roundSetup");
  const formatTime = useTimeFormatter();
  return (
    <ol aria-label={t("history.title")} className="space-y-2 border-t pt-3 text-sm leading-relaxed">
      {history.map(({ id, state, author, approver, reason, unfinished, createdAt }) => {
        const items = UNFINISHED_KINDS.flatMap((kind) =>
          unfinished?.[kind] ? t("history.item", { label: t(`unfinished.${kind}`), count: unfinished[kind] }) : [],
        );
        return (
          <li key={id} className="wrap-anywhere">
            <p>
              <span className="mr-2 font-medium">{t(`history.${state}`, { author, approver: approver ?? "" })}</span>{" "}
              <span className="text-soft">{formatTime(createdAt)}</span>
            </p>
            {reason && <p className="whitespace-pre-wrap">{reason}</p>}
            {items.length > 0 && <p className="text-soft">{t("history.unfinished", { items: items.join(", ") })}</p>}
          </li>
        );
      })}
    </ol>
  );
}
