import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import type { Confirmation, CvReport } from "#lib/features/imports/cv/request";
import { CvQuestionFields, readConfirmation } from "./cv-question-fields.tsx";

interface Props {
  pending: NonNullable<CvReport["pending"]>;
  rejectedCount: number;
  renewBatch: ServerAction<string>;
  isBusy: boolean;
  error?: string;
  onSubmit(confirmations: Confirmation[]): void;
}

const RENEW_INTERVAL_MS = 600_000;

export function CvConfirmation({ pending, rejectedCount, renewBatch, isBusy, error, onSubmit }: Props): ReactNode {
  const t = useTranslations("cvs.confirmation");
  const { batchId, questions, readyCount } = pending;
  // The error is ignored: an expired batch is reported on submit.
  const { mutate } = useActionMutation(renewBatch);
  const onRenewTimer = useEffectEvent(() => mutate(batchId));
  useEffect(() => {
    const timer = setInterval(() => onRenewTimer(), RENEW_INTERVAL_MS);
    const warnBeforeUnload = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warnBeforeUnload);
    return () => {
      clearInterval(timer);
      removeEventListener("beforeunload", warnBeforeUnload);
    };
  }, []);

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        onSubmit(questions.map((question) => readConfirmation(form, question)));
      }}
    >
      <p className="font-medium text-sm">
        {t("summary", { count: questions.length, readyCount, refusedCount: rejectedCount })}
      </p>
      <div className="-mx-1 max-h-[55vh] space-y-3 overflow-y-auto px-1">
        {questions.map((question, index) => (
          <CvQuestionFields key={question.key} question={question} position={`${index + 1} / ${questions.length}`} />
        ))}
      </div>
      {error && !isBusy && <Notice tone="danger" title={error} />}
      <div className="flex justify-end">
        <Button type="submit" variant="primary" busy={isBusy}>
          {t("submit")}
        </Button>
      </div>
    </form>
  );
}
