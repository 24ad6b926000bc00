import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TONES } from "#components/ui/badge";
import type { ChangedApplicant } from "#lib/features/imports/describe-plan";
import type { Difference, Segment } from "#lib/features/imports/list-differences";

interface Props {
  applicant: ChangedApplicant;
  /** Set for name conflicts, where every answer differs and would push the next applicant out of view. */
  shouldCollapseAnswers: boolean;
}

/** Shows one applicant's changed fields, with the stored and the imported value side by side. */
export function DifferenceList({
  applicant: { differences, retainedAnswerCount },
  shouldCollapseAnswers,
}: Props): ReactNode {
  const t = useTranslations("reimport");
  const { labels = [], answers = [] } = Object.groupBy(differences, ({ field }) =>
    field === "answer" ? "answers" : "labels",
  );
  const renderRows = (rows: Difference[]): ReactNode =>
    rows.map((difference, index) => <DifferenceRow key={index} difference={difference} />);
  return (
    <div className="space-y-3 text-sm">
      {renderRows(labels)}
      {shouldCollapseAnswers && answers.length > 0 ? (
        <details className="space-y-3">
          <summary className="cursor-pointer text-accent">{t("changedAnswers", { count: answers.length })}</summary>
          {renderRows(answers)}
        </details>
      ) : (
        renderRows(answers)
      )}
      {retainedAnswerCount > 0 && <p className="text-soft">{t("retained", { count: retainedAnswerCount })}</p>}
    </div>
  );
}

function DifferenceRow({ difference: { field, question, segments } }: { difference: Difference }): ReactNode {
  const t = useTranslations("reimport");
  const sides = [
    ["before", segments.filter(({ kind }) => kind !== "added")],
    ["after", segments.filter(({ kind }) => kind !== "removed")],
  ] as const;
  return (
    <div>
      <p className="line-clamp-2 font-medium">{field === "answer" ? question : t(`fields.${field}`)}</p>
      <dl className="mt-1 grid gap-x-4 gap-y-1 leading-relaxed sm:grid-cols-2">
        {sides.map(([side, parts]) => (
          <div key={side} className="min-w-0">
            <dt className="text-soft text-xs">{t(side)}</dt>
            <dd className="wrap-anywhere">
              {parts.length ? parts.map(renderSegment) : <span className="text-soft">{t("empty")}</span>}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function renderSegment({ kind, text }: Segment, index: number): ReactNode {
  if (kind === "common") return text;
  const [Tag, tone] = kind === "added" ? (["ins", TONES.accent] as const) : (["del", TONES.danger] as const);
  return (
    <Tag key={index} className={`rounded-sm underline decoration-dotted underline-offset-4 ${tone}`}>
      {text}
    </Tag>
  );
}
