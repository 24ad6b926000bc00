"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Notice } from "#components/ui/notice";
import type { ConfirmRequest, CvReport, CvRequest } from "#lib/features/imports/cv/request";
import { CvConfirmation } from "./cv-confirmation.tsx";
import { CvForm } from "./cv-form.tsx";
import { CvOutcome } from "./cv-outcome.tsx";

export interface CvActions {
  attachCvs: ServerAction<CvRequest, CvReport>;
  confirmCvs: ServerAction<ConfirmRequest, CvReport>;
  /** `renew` and `discard` take a batch id. */
  renewBatch: ServerAction<string>;
  discardBatch: ServerAction<string>;
}

interface Props {
  /** If undefined, the import creates a cycle. */
  cycleId?: string;
  actions: CvActions;
  onClose(): void;
}

/** Imports CVs. It cannot be closed while a batch is being stored, and confirms before discarding a pending batch. */
export function CvDialog({ cycleId, actions, onClose }: Props): ReactNode {
  const t = useTranslations("cvs");
  const [report, setReport] = useState<CvReport>();
  const [isCloseRequested, setCloseRequested] = useState(false);
  const attachMutation = useActionMutation(actions.attachCvs);
  const confirmMutation = useActionMutation(actions.confirmCvs);
  const discardMutation = useActionMutation(actions.discardBatch);
  const pending = report?.pending;
  // A mutation stays pending until the page has refreshed, which can be after the outcome is shown.
  const isFinished = report && !pending;
  const isBusy = !isFinished && (attachMutation.isPending || confirmMutation.isPending);
  const purpose = cycleId ? "attach" : "start";
  const showReport = (next?: CvReport): void => {
    setCloseRequested(false);
    setReport(next);
  };

  return (
    <Dialog
      title={t(pending ? "confirmation.title" : purpose)}
      hint={pending ? t("confirmation.hint") : report ? undefined : t(`${purpose}Hint`)}
      onClose={() => (isBusy || pending ? setCloseRequested(true) : onClose())}
    >
      {isCloseRequested && isBusy && <Notice tone="danger" title={t("waitToClose")} />}
      {isCloseRequested && !isBusy && pending && (
        <Notice tone="danger" title={t("discard.question", { count: pending.readyCount + pending.questions.length })}>
          <div className="mt-2 flex flex-wrap items-center gap-2 text-ink">
            <Button autoFocus onClick={() => setCloseRequested(false)}>
              {t("discard.cancel")}
            </Button>
            <Button busy={discardMutation.isPending} onClick={() => discardMutation.mutate(pending.batchId, onClose)}>
              {t("discard.confirm")}
            </Button>
            {discardMutation.error}
          </div>
        </Notice>
      )}
      {pending ? (
        <CvConfirmation
          pending={pending}
          rejectedCount={report.refused.length}
          renewBatch={actions.renewBatch}
          isBusy={isBusy}
          error={confirmMutation.error}
          onSubmit={(confirmations) => confirmMutation.mutate({ batchId: pending.batchId, confirmations }, showReport)}
        />
      ) : report ? (
        <CvOutcome report={report} isNewCycle={!cycleId} onReset={() => showReport(undefined)} />
      ) : (
        <CvForm
          cycleId={cycleId}
          isReading={isBusy}
          error={attachMutation.error}
          onUploaded={(request) => attachMutation.mutate(request, showReport)}
        />
      )}
    </Dialog>
  );
}

export function CvImportButton({ actions }: { actions: CvActions }): ReactNode {
  const t = useTranslations("cvs");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t("start")}</Button>
      {isOpen && <CvDialog actions={actions} onClose={() => setOpen(false)} />}
    </>
  );
}
