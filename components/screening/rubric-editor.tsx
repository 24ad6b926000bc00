import { Plus, X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { OutdatedEditNotice } from "#components/forms/outdated-edit-notice";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useVersionedEdit } from "#components/hooks/use-versioned-edit";
import { Button } from "#components/ui/button";
import { INPUT_STYLE } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import { SegmentedControl } from "#components/ui/segmented-control";
import type { Criterion } from "#engines/stages/screening/rubric";
import type { RubricVersion } from "#lib/features/screening/role-screening";
import type { Approval } from "#lib/features/screening/rubrics";

interface RubricDraft {
  criteria: Criterion[];
  /** The posting that `criteria` cite. */
  posting: string[];
}

export function RubricEditor({
  roleId,
  latestVersion,
  approveRubric,
}: {
  roleId: string;
  latestVersion: RubricVersion;
  approveRubric: ServerAction<Approval>;
}): ReactNode {
  const t = useTranslations();
  const { version, origin, matchesActive, refused, posting } = latestVersion;
  const { edit: draft, setEdit: setDraft, isOutdated } = useVersionedEdit<RubricDraft>(`rubric ${roleId}`, version);
  const isDirty = draft !== undefined;
  // A newer version can have another posting, in which the draft's sentence numbers would cite the wrong text.
  const criteria = (draft ?? latestVersion).criteria.map((criterion) =>
    draft
      ? { ...criterion, cites: criterion.cites.filter((cite) => draft.posting[cite - 1] === posting[cite - 1]) }
      : criterion,
  );
  const setCriteria = (edited: Criterion[]): void => setDraft({ posting, criteria: edited });
  const updateCriterion = (id: string, changes: Partial<Criterion>): void =>
    setCriteria(criteria.map((criterion) => (criterion.id === id ? { ...criterion, ...changes } : criterion)));
  return (
    <Card title={t("rubric.title")} hint={t(`rubric.hint.${matchesActive ? "inForce" : origin}`)}>
      {refused.length > 0 && (
        <Notice tone="warn" title={t("rubric.refused")}>
          {refused.map(({ text, topic }) => (
            <p key={text}>
              {text} ({t(`topics.${topic as "age"}`)})
            </p>
          ))}
        </Notice>
      )}
      {isOutdated && <OutdatedEditNotice hint={t("outdatedEdit.replaces")} onDiscard={() => setDraft(undefined)} />}
      <ActionForm
        onSuccess={() => setDraft(undefined)}
        action={approveRubric}
        buildInput={() => ({ roleId, baseVersion: version, criteria })}
        disabled={!criteria.length || (matchesActive && !isDirty)}
        submitLabel={t("rubric.approve")}
      >
        <ol className="divide-y">
          {criteria.map(({ id, text, required, cites }, index) => (
            <li key={id} className="space-y-2 py-3">
              <div className="flex flex-wrap items-center gap-2">
                <input
                  aria-label={t("rubric.criterion", { number: index + 1 })}
                  className={`${INPUT_STYLE} min-w-56 flex-1`}
                  value={text}
                  maxLength={300}
                  required
                  onChange={({ target }) => updateCriterion(id, { text: target.value })}
                />
                <SegmentedControl
                  label={t("rubric.weight", { number: index + 1 })}
                  options={(["required", "preferred"] as const).map((value) => ({
                    value,
                    label: t(`rubric.${value}`),
                  }))}
                  value={required ? "required" : "preferred"}
                  onChange={(value) => updateCriterion(id, { required: value === "required" })}
                />
                <Button
                  variant="ghost"
                  aria-label={t("rubric.remove", { number: index + 1 })}
                  onClick={() => setCriteria(criteria.filter((criterion) => criterion.id !== id))}
                >
                  <X />
                </Button>
              </div>
              {cites.map((sentence) => (
                <blockquote key={sentence} className="ml-1 border-edge border-l-2 pl-2.5 text-[13px] text-soft">
                  {posting[sentence - 1]}
                </blockquote>
              ))}
            </li>
          ))}
        </ol>
        <Button
          onClick={() =>
            setCriteria([...criteria, { id: String(performance.now()), text: "", required: true, cites: [] }])
          }
        >
          <Plus /> {t("rubric.add")}
        </Button>
        <details className="text-sm text-soft">
          <summary className="w-fit py-0.5">{t("rubric.posting")}</summary>
          <p className="mt-2 whitespace-pre-line leading-relaxed">{posting.join("\n")}</p>
        </details>
      </ActionForm>
    </Card>
  );
}
