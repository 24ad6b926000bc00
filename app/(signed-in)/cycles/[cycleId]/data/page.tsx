import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { EraseButton } from "#components/erasure/erase-button";
import { OptOutCard } from "#components/erasure/opt-out-card";
import { RetentionCard } from "#components/erasure/retention-card";
import { Card } from "#components/ui/page";
import { getRetention } from "#lib/features/erasure/retention";
import { listOptedOut } from "#lib/features/opt-out/opt-out";
import {
  eraseCycleAction,
  setLegalHoldAction,
  setOptOutAction,
  setRetentionAction,
} from "../../../../actions/erasure.ts";
import { loadPage, type PageProps, parseUrlId } from "../../../../server/session.ts";

export default async function DataPage({ params }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const [retention, optedOut] = await loadPage((actor) =>
    Promise.all([getRetention(actor, cycleId), listOptedOut(actor, cycleId)]),
  );
  const t = await getTranslations("erasure");
  return (
    <div className="grid gap-5 lg:grid-cols-2">
      <RetentionCard retention={retention} setRetention={setRetentionAction} setLegalHold={setLegalHoldAction} />
      <OptOutCard cycleId={cycleId} optedOut={optedOut} setOptOut={setOptOutAction} />
      <Card title={t("title")} hint={t("hint")}>
        <EraseButton kind="cycle" id={cycleId} name={retention.name} eraseRecord={eraseCycleAction} />
      </Card>
    </div>
  );
}
