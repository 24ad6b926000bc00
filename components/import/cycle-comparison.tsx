import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Checkbox, INPUT_STYLE, toggleItem } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import type { ChangedApplicant, Comparison, Listing } from "#lib/features/imports/describe-plan";
import { type ImportChoices, NAME_CHOICES, type NameChoice } from "#lib/features/imports/request";
import { DifferenceList } from "./difference-list.tsx";

export interface ComparisonProps {
  comparison: Comparison;
  choices: ImportChoices;
  onChange(choices: ImportChoices): void;
}

const ID_NOTICES = ["possibleDuplicates", "idChanges", "unpaddedIds", "generatedIds"] as const;
const MAX_PAIRS_SHOWN = 8;

const formatApplicant = ({ id, name }: { id: string; name: string }): string => (name ? `${id} · ${name}` : id);

/** Shows the changes that an import would make to an existing cycle, with the per-applicant choices. */
export function CycleComparison({ comparison, choices, onChange }: ComparisonProps): ReactNode {
  const t = useTranslations("reimport");
  const { nameConflicts, erased, changed } = comparison;
  const { nameChoices = [], allowErased = [], whenNameDiffers } = choices;
  const setNameChoice = (id: string, choice: NameChoice): void =>
    onChange({ ...choices, nameChoices: [...nameChoices.filter((other) => other.id !== id), { id, choice }] });

  return (
    <>
      {ID_NOTICES.filter((kind) => comparison[kind].count).map((kind) => {
        const { count, items } = comparison[kind];
        const separator = kind === "possibleDuplicates" ? "≈" : "→";
        return (
          <Notice
            key={kind}
            tone={kind === "possibleDuplicates" || kind === "idChanges" ? "warn" : "neutral"}
            title={t(`notices.${kind}`, { count })}
          >
            {items
              .slice(0, MAX_PAIRS_SHOWN)
              .map(({ from, to }) => (kind === "generatedIds" ? to : `${from} ${separator} ${to}`))
              .join(", ")}
            {count > MAX_PAIRS_SHOWN && ` ${t("more", { count: count - MAX_PAIRS_SHOWN })}`}
          </Notice>
        );
      })}
      {nameConflicts.count > 0 && (
        <Card title={t("nameConflicts", { count: nameConflicts.count })} hint={t("nameConflictsHint")}>
          {nameConflicts.count > 1 && (
            <div className="flex flex-wrap items-center justify-between gap-2 text-sm">
              <span aria-hidden>{t("choiceForAll", { count: nameConflicts.count })}</span>
              <NameChoiceSelect
                label={t("choiceForAll", { count: nameConflicts.count })}
                value={whenNameDiffers}
                onChange={(choice) => onChange({ ...choices, whenNameDiffers: choice, nameChoices: [] })}
              />
            </div>
          )}
          <ApplicantList
            listing={nameConflicts}
            renderControl={({ id }) => (
              <NameChoiceSelect
                label={t("choiceFor", { id })}
                value={nameChoices.find((other) => other.id === id)?.choice ?? whenNameDiffers}
                onChange={(choice) => setNameChoice(id, choice)}
              />
            )}
          />
        </Card>
      )}
      {erased.count > 0 && (
        <Card title={t("erased", { count: erased.count })} hint={t("erasedHint")}>
          <div className="max-h-48 overflow-y-auto">
            {erased.items.map((applicant) => (
              <Checkbox
                key={applicant.id}
                checked={allowErased.includes(applicant.id)}
                onChange={() => onChange({ ...choices, allowErased: toggleItem(allowErased, applicant.id) })}
              >
                {t("allow", { applicant: formatApplicant(applicant) })}
              </Checkbox>
            ))}
          </div>
          <UnlistedCount listing={erased} />
        </Card>
      )}
      {changed.count > 0 && (
        <Card title={t("changed", { count: changed.count })} hint={t("changedHint")}>
          <ApplicantList listing={changed} />
        </Card>
      )}
    </>
  );
}

function ApplicantList({
  listing,
  renderControl,
}: {
  listing: Listing<ChangedApplicant>;
  renderControl?(applicant: ChangedApplicant): ReactNode;
}): ReactNode {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <ul tabIndex={0} className="max-h-[36rem] space-y-4 overflow-y-auto">
        {listing.items.map((applicant) => (
          <li key={applicant.id} className="space-y-2 border-t pt-4">
            <div className="flex flex-wrap items-center justify-between gap-2">
              <h3 className="font-semibold text-sm">{formatApplicant(applicant)}</h3>
              {renderControl?.(applicant)}
            </div>
            <DifferenceList applicant={applicant} shouldCollapseAnswers={renderControl !== undefined} />
          </li>
        ))}
      </ul>
      <UnlistedCount listing={listing} />
    </>
  );
}

function UnlistedCount({ listing: { count, items } }: { listing: Listing<unknown> }): ReactNode {
  const t = useTranslations("reimport");
  return count > items.length && <p className="text-sm text-soft">{t("more", { count: count - items.length })}</p>;
}

function NameChoiceSelect({
  label,
  value,
  onChange,
}: {
  label: string;
  value?: NameChoice;
  onChange(choice: NameChoice): void;
}): ReactNode {
  const t = useTranslations("reimport");
  return (
    <select
      aria-label={label}
      className={`${INPUT_STYLE} max-w-full`}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value as NameChoice)}
    >
      <option value="" disabled>
        {t("choose")}
      </option>
      {NAME_CHOICES.map((choice) => (
        <option key={choice} value={choice}>
          {t(`nameChoices.${choice}`)}
        </option>
      ))}
    </select>
  );
}
