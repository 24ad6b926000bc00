import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { SelectField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { CompanySummary } from "#lib/features/people/manage-companies";
import type { CompanyMerge, MergeSummary } from "#lib/features/people/merge-companies";

export interface MergeActions {
  previewMerge: ServerAction<CompanyMerge, MergeSummary>;
  merge: ServerAction<CompanyMerge, MergeSummary>;
}

interface Props {
  source: CompanySummary;
  companies: CompanySummary[];
  actions: MergeActions;
  onClose(): void;
}

function MergeEffects({ summary: { retitledRoles, ...counts } }: { summary: MergeSummary }): ReactNode {
  const t = useTranslations("companies.effects");
  return (
    <ul className="list-disc space-y-1.5 pl-5 text-sm leading-relaxed">
      <li>{t("moved", counts)}</li>
      {counts.recruiterCount > 0 && <li>{t("recruiters", counts)}</li>}
      {counts.linkCount > 0 && <li>{t("links", counts)}</li>}
      {counts.combinedRoleCount > 0 && <li>{t("combined", counts)}</li>}
      {retitledRoles.length > 0 && <li>{t("retitled", { titles: retitledRoles.join(", ") })}</li>}
    </ul>
  );
}

export function MergeDialog({ source, companies, actions, onClose }: Props): ReactNode {
  const t = useTranslations();
  const targets = companies.filter(({ id }) => id !== source.id);
  const [targetId, setTargetId] = useState(targets[0]?.id ?? "");
  const [preview, setPreview] = useState<MergeSummary>();
  const [result, setResult] = useState<MergeSummary>();
  const merge = { sourceId: source.id, targetId };
  const formatName = (name?: string): string => name || t("people.defaultCompany");
  const names = {
    source: formatName(source.name),
    target: formatName(targets.find(({ id }) => id === targetId)?.name),
  };

  function renderBody(): ReactNode {
    if (result)
      return (
        <>
          <Notice tone="accent" title={t("companies.merged", names)} />
          <MergeEffects summary={result} />
        </>
      );
    if (preview)
      return (
        <>
          <Notice tone="warn" title={t("companies.mergeQuestion", names)}>
            {t("companies.mergeWarning", names)}
          </Notice>
          <MergeEffects summary={preview} />
          <div className="flex flex-wrap items-center gap-2">
            <ActionButton variant="primary" action={actions.merge} input={merge} onSuccess={setResult}>
              {t("companies.merge")}
            </ActionButton>
            <Button autoFocus onClick={() => setPreview(undefined)}>
              {t("person.cancel")}
            </Button>
          </div>
        </>
      );
    return (
      <ActionForm
        action={actions.previewMerge}
        buildInput={() => merge}
        onSuccess={setPreview}
        submitLabel={t("companies.previewMerge")}
      >
        <SelectField
          label={t("companies.target")}
          value={targetId}
          onChange={(event) => setTargetId(event.target.value)}
        >
          {targets.map(({ id, name }) => (
            <option key={id} value={id}>
              {formatName(name)}
            </option>
          ))}
        </SelectField>
      </ActionForm>
    );
  }
  return (
    <Dialog title={t("companies.mergeTitle", names)} onClose={onClose}>
      {renderBody()}
    </Dialog>
  );
}
