import { useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { useSessionState } from "#components/hooks/use-session-state";
import { Dialog } from "#components/ui/dialog";
import { Field, TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { toQueryString } from "#lib/core/applicants/filter";
import { ROUND_LIMITS } from "#lib/features/rounds/requests";
import { UNFINISHED_FILTERS, UNFINISHED_KINDS, type UnfinishedCounts } from "#lib/features/rounds/unfinished";
import type { RoundActions, RoundDialogProps } from "./round-actions.tsx";

const EMPTY_APPROVAL = { approver: "", note: "" };

function UnfinishedList({ round, counts }: Pick<RoundDialogProps, "round"> & { counts: UnfinishedCounts }): ReactNode {
  const t = useTranslations("roundSetup");
  const kinds = UNFINISHED_KINDS.filter((kind) => counts[kind]);
  if (!kinds.length) return <Notice tone="accent" title={t("close.nothingUnfinished")} />;
  return (
    <Notice tone="warn" title={t("close.unfinished")}>
      <ul className="mt-1">
        {kinds.map((kind) => (
          <li key={kind}>
            <a
              href={`/cycles/${round.cycleId}${toQueryString({ round: round.key, ...UNFINISHED_FILTERS[kind] })}`}
              target="_blank"
              className="flex items-center gap-2 py-0.5 hover:underline"
              rel="noopener"
            >
              <span className="flex-1">{t(`unfinished.${kind}`)}</span>{" "}
              <span className="tabular-nums">{t("applicantCount", { count: counts[kind] ?? 0 })}</span>
              <ExternalLink className="size-3.5" />
            </a>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function CloseDialog({
  round,
  actions,
  isPreviousOpen,
  onClose,
}: RoundDialogProps & { isPreviousOpen: boolean }): ReactNode {
  const t = useTranslations();
  const name = round.name[useLocale()];
  const ref = { cycleId: round.cycleId, key: round.key };
  const [approval, setApproval] = useSessionState(`roundApproval:${round.id}`, EMPTY_APPROVAL);
  const { data, isError, refetch } = useQuery({
    queryKey: ["closingPreview", round.id],
    queryFn: () => actions.previewClosing(ref),
    gcTime: 0,
  });
  const unfinished = data?.data;
  const error = data?.serverError ?? (isError && !data ? t("errors.offline") : undefined);
  const closeRound: RoundActions["closeRound"] = async (input) => {
    const result = await actions.closeRound(input);
    if (result.serverError) await refetch();
    return result;
  };
  return (
    <Dialog title={t("roundSetup.close.title", { name })} hint={t("roundSetup.close.hint")} onClose={onClose}>
      <ActionForm
        action={closeRound}
        buildInput={() => ({ ...ref, ...approval, unfinished: unfinished ?? {} })}
        onSuccess={() => {
          setApproval(EMPTY_APPROVAL);
          onClose();
        }}
        submitLabel={t("roundSetup.close.open")}
        disabled={!unfinished}
      >
        {unfinished ? (
          <UnfinishedList round={round} counts={unfinished} />
        ) : (
          <Notice tone={error ? "danger" : "neutral"} title={error ?? t("shell.loading")} />
        )}
        {isPreviousOpen && <Notice title={t("roundSetup.close.previousOpen")} />}
        {round.isFirst && <Notice title={t("roundSetup.close.firstRound")} />}
        <Field
          label={t("roundSetup.close.approver")}
          required
          pattern=".*\S.*"
          maxLength={ROUND_LIMITS.approver}
          value={approval.approver}
          onChange={(event) => setApproval({ ...approval, approver: event.target.value })}
        />
        <TextField
          label={t("roundSetup.close.note")}
          hint={t("roundSetup.reasonHint")}
          maxLength={ROUND_LIMITS.reason}
          value={approval.note}
          onChange={(event) => setApproval({ ...approval, note: event.target.value })}
        />
      </ActionForm>
    </Dialog>
  );
}
