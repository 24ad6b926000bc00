import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useRoundLabel } from "#components/hooks/use-round-label";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Checkbox, Field, INPUT_STYLE, toggleItem } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Selection } from "#lib/core/applicants/filter";
import type { RoundSummary } from "#lib/core/rounds/round";
import type { AssignmentCounts, AssignmentRequest } from "#lib/features/assignments/assign";
import type { Reader } from "#lib/features/people/list-people";

export type AssignAction = ServerAction<AssignmentRequest, AssignmentCounts>;

interface Props {
  round: RoundSummary;
  selection: Selection;
  count: number;
  readers: Reader[];
  assignReaders: AssignAction;
  onClose(): void;
}

/**
 * Assigns `selection` to readers. If `selection.filter.reader` is set, reassigns that reader's unfinished applicants.
 */
export function AssignDialog({ round, selection, count, readers, assignReaders, onClose }: Props): ReactNode {
  const t = useTranslations();
  const getRoundLabel = useRoundLabel();
  const from = selection.filter.reader;
  const [readerIds, setReaderIds] = useState<string[]>([]);
  const [search, setSearch] = useState("");
  const [outcome, setOutcome] = useState<AssignmentCounts>();
  const visibleReaders = readers.filter(
    ({ id, name, email }) => id !== from && `${name} ${email}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const evaluatorIds = visibleReaders.filter(({ role }) => role === "evaluator").map(({ id }) => id);

  return (
    <Dialog
      title={
        from
          ? [t("assign.reassign"), readers.find(({ id }) => id === from)?.name].filter(Boolean).join(": ")
          : t(round.kind === "interview" ? "assign.title.interview" : "assign.title.review")
      }
      hint={
        outcome ? undefined : `${getRoundLabel(round)}: ${t(from ? "assign.reassignHint" : "assign.hint", { count })}`
      }
      onClose={onClose}
    >
      {outcome ? (
        <>
          <Notice tone="accent" title={t("assign.done", { count: outcome.assigned })} />
          {outcome.understaffedCount > 0 && (
            <Notice tone="warn" title={t("assign.short", { count: outcome.understaffedCount })} />
          )}
          {outcome.endedCount > 0 && <Notice title={t("assign.ended", { count: outcome.endedCount })} />}
          <Button variant="primary" autoFocus onClick={onClose}>
            {t("shell.done")}
          </Button>
        </>
      ) : (
        <ActionForm
          action={assignReaders}
          buildInput={(fields) => ({
            selection,
            readerIds,
            plan: from ? { from } : { readersEach: Number(fields.get("each")) },
          })}
          onSuccess={setOutcome}
          disabled={!readerIds.length}
          submitLabel={t("assign.submit", { count: readerIds.length })}
        >
          <div className="flex gap-2">
            <input
              type="search"
              aria-label={t("people.search")}
              placeholder={t("people.search")}
              value={search}
              onChange={(event) => setSearch(event.target.value)}
              className={`${INPUT_STYLE} min-w-0 flex-1`}
            />
            <Button
              disabled={!evaluatorIds.length}
              onClick={() => setReaderIds([...new Set([...readerIds, ...evaluatorIds])])}
            >
              {t("assign.allEvaluators")}
            </Button>
          </div>
          <fieldset aria-label={t("assign.readers")} className="max-h-64 overflow-y-auto rounded-lg border px-3 py-2">
            {visibleReaders.map(({ id, name, email, role }) => (
              <Checkbox
                key={id}
                checked={readerIds.includes(id)}
                onChange={() => setReaderIds(toggleItem(readerIds, id))}
              >
                {name}{" "}
                <span className="text-soft">
                  {t(`people.roles.${role}`)} · {email}
                </span>
              </Checkbox>
            ))}
          </fieldset>
          {!readers.some(({ role }) => role === "evaluator") && <Notice title={t("assign.noEvaluators")} />}
          {!from && (
            <Field
              label={t("assign.each")}
              hint={t("assign.eachHint")}
              name="each"
              type="number"
              min={1}
              max={10}
              defaultValue={2}
              required
            />
          )}
        </ActionForm>
      )}
    </Dialog>
  );
}
