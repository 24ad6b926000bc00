import { ChevronDown, X } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { TEXTAREA_STYLE } from "#components/ui/field";
import { SegmentedControl } from "#components/ui/segmented-control";
import { buildPartId } from "#engines/result/part-id";
import { getCitedSentenceNumbers } from "#lib/core/applicants/scorecard";
import { getWeight } from "#lib/core/rounds/weights";
import { Citations } from "../citations.tsx";
import { getCompetencyColor, getSentenceText } from "../finding-links.tsx";
import { useWorkspace } from "../workspace-context.tsx";
import { OVERALL } from "./use-scorecard.tsx";

export const getRowAnchor = (row: string): string => `rate:${row}`;
export const getNoteAnchor = (row: string): string => `note:${row}`;

export function ScorecardRow({ row }: { row: string }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { reading, scorecard, links, highlightSentences, selectRow } = useWorkspace();
  const { isLocked, updateEntry } = scorecard;
  const competencyIndex = reading.competencies.findIndex(({ id }) => id === row);
  const competency = reading.competencies[competencyIndex];
  const name = competency?.name[locale] ?? t("card.overall");
  const { rating, note, cites } = scorecard.getEntry(row);
  const cited = getCitedSentenceNumbers(reading.application.revision, cites);
  const evidence = links.find(({ id }) => id === buildPartId("evidence", row))?.sentences ?? [];
  const isActive = scorecard.activeRow === row;
  const options = competency
    ? competency.anchors[locale].map((title, index) => ({ value: index + 1, label: String(index + 1), title }))
    : (["1", "2", "3", "4"] as const).map((value) => ({ value: Number(value), label: t(`overall.${value}`) }));
  const weight = competency?.rated ? getWeight(reading.form.weights, row) : 1;
  const clearButton = rating !== null && !isLocked && (
    <button
      type="button"
      className="ml-auto block h-6 text-soft text-xs underline"
      onClick={() => updateEntry(row, { rating: null })}
    >
      {t("card.clear")}
    </button>
  );

  return (
    <section
      id={getRowAnchor(row)}
      aria-label={name}
      className={`space-y-2.5 rounded-xl border bg-paper px-4 py-2.5 ${isActive ? "border-edge" : ""}`}
    >
      <div className={competency ? "flex items-center justify-between gap-3" : "space-y-1.5"}>
        <button
          type="button"
          aria-expanded={isActive}
          onClick={() => selectRow(row)}
          className="min-h-8 min-w-0 flex-1 text-left font-semibold text-sm"
          style={{ color: competency && getCompetencyColor(competencyIndex) }}
        >
          <ChevronDown className={`mr-1 inline size-3.5 text-edge ${isActive ? "" : "-rotate-90"}`} />
          {name}{" "}
          {competency && !competency.rated && <span className="font-normal text-soft">({t("card.retired")})</span>}
          {weight !== 1 && <span className="font-normal text-soft text-xs">{t("card.weight", { weight })}</span>}
        </button>
        <SegmentedControl
          label={name}
          options={options}
          value={rating}
          disabled={isLocked}
          // The row is not expanded here, because the layout shift would move the buttons away from the pointer.
          onChange={(value) => updateEntry(row, { rating: value })}
        />
      </div>
      {!isActive && rating && competency && (
        <p className="text-[13px] text-soft">{competency.anchors[locale][rating - 1]}</p>
      )}
      {isActive && competency && (
        <>
          <ol className="space-y-0.5 text-[13px] text-soft">
            {options.map(({ value }) => (
              <li key={value} className={`flex gap-2 ${value === rating ? "font-medium text-ink" : ""}`}>
                <span className="tabular-nums">{value}</span>
                {competency.anchors[locale][value - 1]}
              </li>
            ))}
          </ol>
          <div className="flex min-h-6 items-center gap-2 text-soft text-xs">
            {evidence.length > 0 && (
              <>
                {t("reading.evidence")} <Citations sentences={evidence} color={getCompetencyColor(competencyIndex)} />
              </>
            )}
            {clearButton}
          </div>
        </>
      )}
      {row === OVERALL && clearButton}
      {(note || (!isLocked && (isActive || row === OVERALL))) && (
        <textarea
          id={getNoteAnchor(row)}
          onFocus={() => row !== OVERALL && scorecard.setActiveRow(row)}
          aria-label={t("card.noteFor", { name })}
          placeholder={t("card.notePlaceholder")}
          maxLength={4000}
          readOnly={isLocked}
          value={note}
          onChange={(event) => updateEntry(row, { note: event.target.value })}
          className={TEXTAREA_STYLE}
        />
      )}
      {cited.map((sentence) => (
        <div key={sentence} className="flex items-center gap-2 text-[13px] text-soft">
          <Citations sentences={[sentence]} />
          <button
            type="button"
            tabIndex={-1}
            className="mr-auto h-6 truncate"
            onClick={() => highlightSentences({ id: `sentence:${sentence}`, sentences: [sentence] })}
          >
            {getSentenceText(reading, sentence)}
          </button>
          {!isLocked && (
            <Button
              variant="ghost"
              aria-label={t("card.uncite", { number: sentence })}
              className="h-6 px-1"
              onClick={() => updateEntry(row, { cites: cites.filter((cite) => cite.sentence !== sentence) })}
            >
              <X />
            </Button>
          )}
        </div>
      ))}
    </section>
  );
}
