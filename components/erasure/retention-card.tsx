"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useDayFormatter } from "#components/hooks/use-day-formatter";
import { Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import type { Retention } from "#lib/features/erasure/retention";

interface Props {
  retention: Retention;
  setRetention: ServerAction<Pick<Retention, "cycleId" | "closedOn" | "retentionDays">>;
  setLegalHold: ServerAction<Pick<Retention, "cycleId" | "legalHold">>;
}

export function RetentionCard({ retention, setRetention, setLegalHold }: Props): ReactNode {
  const t = useTranslations("retention");
  const formatDay = useDayFormatter();
  const { cycleId, closedOn, retentionDays, retainedUntil, legalHold } = retention;
  return (
    <Card title={t("title")} hint={t("hint")}>
      <Notice
        tone={legalHold || retainedUntil ? "warn" : "neutral"}
        title={legalHold ? t("held") : retainedUntil ? t("keptUntil", { day: formatDay(retainedUntil) }) : t("kept")}
      />
      <ActionForm
        key={retentionDays}
        action={setRetention}
        submitLabel={t("save")}
        buildInput={(fields) => ({
          cycleId,
          closedOn: String(fields.get("closedOn")) || null,
          retentionDays: Number(fields.get("retentionDays")) || null,
        })}
      >
        <div className="grid grid-cols-2 gap-3">
          <Field label={t("closedOn")} name="closedOn" type="date" defaultValue={closedOn ?? ""} />
          <Field
            label={t("days")}
            name="retentionDays"
            type="number"
            min={1}
            max={36_500}
            defaultValue={retentionDays ?? ""}
          />
        </div>
      </ActionForm>
      <div className="flex flex-wrap items-center justify-between gap-3 border-t pt-4">
        <p className="flex-1 text-sm text-soft">{t("holdHint")}</p>
        <ActionButton action={setLegalHold} input={{ cycleId, legalHold: !legalHold }}>
          {t(legalHold ? "lift" : "hold")}
        </ActionButton>
      </div>
    </Card>
  );
}
