import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Notice } from "#components/ui/notice";
import type { RoleScreening } from "#lib/features/screening/role-screening";

interface Props {
  role: RoleScreening;
  canBypassGates: boolean;
  stopScreening: ServerAction<string>;
}

export function StopScreeningButton({ role, canBypassGates, stopScreening }: Props): ReactNode {
  const t = useTranslations("screening");
  const [isOpen, setOpen] = useState(false);
  const { cases, awaitingApprovalCount } = role;
  const openCaseCount = cases.signOff + cases.escalation;
  const needsAdmin = openCaseCount > 0 && !canBypassGates;
  const counts = [
    [t("gate.signOff"), cases.signOff],
    [t("gate.escalation"), cases.escalation],
    [t("stopDialog.unscreened"), awaitingApprovalCount - openCaseCount],
  ] as const;
  return (
    <>
      <Button variant="ghost" onClick={() => setOpen(true)}>
        {t("stop")}
      </Button>
      {isOpen && (
        <Dialog
          title={t("stopDialog.title")}
          hint={t("stopDialog.hint", { count: awaitingApprovalCount })}
          onClose={() => setOpen(false)}
        >
          <ActionForm
            action={stopScreening}
            buildInput={() => role.roleId}
            disabled={needsAdmin}
            submitLabel={t("stopDialog.confirm")}
          >
            <dl className="divide-y rounded-lg border text-sm">
              {counts.map(([label, count]) => (
                <div key={label} className="flex justify-between px-3 py-2">
                  <dt>{label}</dt>
                  <dd className="font-medium tabular-nums">{t("stopDialog.count", { count })}</dd>
                </div>
              ))}
            </dl>
            <p className="text-sm text-soft leading-relaxed">{t("stopDialog.resumeHint")}</p>
            {needsAdmin && <Notice tone="warn" title={t("stopDialog.adminOnly")} />}
          </ActionForm>
        </Dialog>
      )}
    </>
  );
}
