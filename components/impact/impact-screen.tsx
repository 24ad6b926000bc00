"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { EmptyState } from "#components/ui/empty-state";
import { INPUT_STYLE } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import { formatRoleLabel } from "#components/ui/role-label";
import { RoundSwitch } from "#components/ui/round-switch";
import { toQueryString } from "#lib/core/applicants/filter";
import type { RoundSummary } from "#lib/core/rounds/round";
import type { CycleOverview } from "#lib/features/cycles/get-cycle";
import { MIN_GROUP_SIZE } from "#lib/features/impact/disclosure";
import type { ImpactReport } from "#lib/features/impact/get-impact";
import { AttributeSection } from "./attribute-section.tsx";
import { CohortDialog } from "./cohort-dialog.tsx";

interface Props {
  cycle: CycleOverview;
  round: RoundSummary;
  role?: string;
  report: ImpactReport;
  deleteCohorts: ServerAction<{ cycleId: string }>;
}

const NOTES = ["ratio", "counted", "updates", "withheld", "drift"] as const;

function PendingNotice({ count }: { count: number }): ReactNode {
  const t = useTranslations("impact");
  return count > 0 && <Notice title={t("pending", { count })}>{t("pendingHint", { min: MIN_GROUP_SIZE })}</Notice>;
}

function Suggestions({
  total,
  overruled,
  withheld,
  attributes,
  pendingCount,
}: NonNullable<ImpactReport["suggestions"]>): ReactNode {
  const t = useTranslations("screening.impact");
  return (
    <section aria-label={t("title")} className="space-y-5 pt-4">
      <Card title={t("title")} hint={t("hint")}>
        <p className="font-medium">{t("overruled", { total, overruled, share: overruled / total })}</p>
        {withheld && <p className="text-sm text-soft">{t("withheld", { min: MIN_GROUP_SIZE })}</p>}
      </Card>
      <PendingNotice count={pendingCount} />
      {attributes.map((attribute) => (
        <AttributeSection key={attribute.name} {...attribute} name={t("of", { name: attribute.name })} />
      ))}
    </section>
  );
}

export function ImpactScreen({ cycle, round, role, report, deleteCohorts }: Props): ReactNode {
  const t = useTranslations("impact");
  const router = useRouter();
  const [dialog, setDialog] = useState<"import" | "delete">();
  const closeDialog = (): void => setDialog(undefined);
  return (
    <>
      {report.attributes.length ? (
        <>
          <div className="flex flex-wrap items-center gap-2">
            <RoundSwitch rounds={cycle.rounds} current={round} />
            <select
              key={round.key}
              aria-label={t("role")}
              className={`${INPUT_STYLE} mr-auto max-w-64`}
              defaultValue={role}
              onChange={({ target }) => router.replace(toQueryString({ round: round.key, role: target.value }))}
            >
              <option value="">{t("allRoles")}</option>
              {cycle.roles.map(({ id, title, company }) => (
                <option key={id} value={id}>
                  {formatRoleLabel({ company, title }, t("noRole"))}
                </option>
              ))}
            </select>
            <Button onClick={() => setDialog("import")}>{t("import")}</Button>
            <Button variant="ghost" onClick={() => setDialog("delete")}>
              {t("delete")}
            </Button>
          </div>
          <PendingNotice count={report.pendingCount} />
          {report.decided ? (
            report.attributes.map((attribute) => <AttributeSection key={attribute.name} {...attribute} />)
          ) : (
            <EmptyState title={t("undecided")} hint={t("undecidedHint")} />
          )}
          <Card title={t("guide")} hint={t("guideHint")}>
            <dl className="grid gap-x-8 gap-y-4 text-sm leading-relaxed md:grid-cols-2">
              {NOTES.map((note) => (
                <div key={note}>
                  <dt className="font-medium">{t(`notes.${note}`)}</dt>
                  <dd className="text-soft">{t(`notes.${note}Text`, { min: MIN_GROUP_SIZE })}</dd>
                </div>
              ))}
            </dl>
          </Card>
        </>
      ) : (
        <EmptyState title={t("empty")} hint={t("emptyHint")}>
          <Button variant="primary" onClick={() => setDialog("import")}>
            {t("import")}
          </Button>
        </EmptyState>
      )}
      {report.suggestions && <Suggestions {...report.suggestions} />}
      {dialog === "import" && <CohortDialog cycleId={cycle.id} onClose={closeDialog} />}
      {dialog === "delete" && (
        <Dialog title={t("delete")} hint={t("deleteHint")} onClose={closeDialog}>
          <div className="flex flex-wrap items-center gap-3">
            <ActionButton
              variant="primary"
              action={deleteCohorts}
              input={{ cycleId: cycle.id }}
              onSuccess={closeDialog}
            >
              {t("deleteNow")}
            </ActionButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
