import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OutdatedBadge, OverallBadge } from "#components/decision/badges";
import { Badge } from "#components/ui/badge";
import { Notice } from "#components/ui/notice";
import { Table } from "#components/ui/table";
import { EMPTY_ENTRY, getCitedSentenceNumbers } from "#lib/core/applicants/scorecard";
import { isSplit } from "#lib/core/rounds/derive-entries";
import { computeWeightedRating } from "#lib/core/rounds/weights";
import { Citations } from "../citations.tsx";
import { useWorkspace } from "../workspace-context.tsx";

const MIN_DISAGREEMENT_RANGE = 2;

export function OthersRatings(): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { others, competencies, application, readerId, form } = useWorkspace().reading;
  if (others.hidden)
    return others.cards.some((card) => card.readerId !== readerId) && <Notice title={t("card.hidden")} />;
  if (!others.cards.length) return <Notice title={t("card.nobody")} />;

  const head = (
    <>
      <th>{t("card.everyone")}</th>
      {others.cards.map(({ readerId, reader, state, outdatedBy }) => (
        <th key={readerId}>
          {reader}
          {state !== "submitted" && <span className="block font-normal">{t(`cardState.${state}`)}</span>}
          <span className="block">
            <OutdatedBadge subject="rating" change={outdatedBy} />
          </span>
        </th>
      ))}
    </>
  );
  const overallRatings = others.cards.flatMap(({ card, outdatedBy }) =>
    outdatedBy ? [] : (card?.overall.rating ?? []),
  );
  const weightedRatings = others.cards.map(({ card }) => computeWeightedRating(card?.competencies ?? {}, form.weights));
  const disagreementBadge = <Badge tone="warn">{t("card.differs")}</Badge>;
  return (
    <>
      <Table label={t("card.everyone")} head={head}>
        <tr>
          <th>
            {t("card.overall")} {isSplit(overallRatings) && disagreementBadge}
          </th>
          {others.cards.map(({ readerId, card }) => (
            <td key={readerId}>{card?.overall.rating ? <OverallBadge rating={card.overall.rating} /> : "–"}</td>
          ))}
        </tr>
        {competencies.map(({ id, name }) => {
          const ratings = others.cards.flatMap(({ card }) => card?.competencies[id]?.rating ?? []);
          return (
            ratings.length > 0 && (
              <tr key={id}>
                <th>
                  {name[locale]}{" "}
                  {Math.max(...ratings) - Math.min(...ratings) >= MIN_DISAGREEMENT_RANGE && disagreementBadge}
                </th>
                {others.cards.map(({ readerId, card }) => (
                  <td key={readerId} className="tabular-nums">
                    {card?.competencies[id]?.rating ?? "–"}
                  </td>
                ))}
              </tr>
            )
          );
        })}
        {weightedRatings.some(Boolean) && (
          <tr>
            <th>{t("card.weighted")}</th>
            {others.cards.map(({ readerId }, index) => (
              <td key={readerId} className="tabular-nums">
                {weightedRatings[index]?.toFixed(2) ?? "–"}
              </td>
            ))}
          </tr>
        )}
      </Table>
      {others.cards.map(({ readerId, reader, card, conflict }) => {
        const notes = [
          { label: t("cardState.conflict"), ...EMPTY_ENTRY, note: conflict ?? "" },
          { label: t("card.overall"), ...(card?.overall ?? EMPTY_ENTRY) },
          ...competencies.map(({ id, name }) => ({ label: name[locale], ...(card?.competencies[id] ?? EMPTY_ENTRY) })),
        ].filter(({ note, cites }) => note || cites.length);
        return (
          notes.length > 0 && (
            <section key={readerId} className="space-y-2 rounded-xl border bg-paper p-4 text-sm">
              <h3 className="font-semibold">{t("card.notesOf", { reader })}</h3>
              {notes.map(({ label, note, cites }) => (
                <p key={label} className="whitespace-pre-wrap leading-relaxed">
                  <span className="mr-2 text-soft">{label}</span>
                  {note} <Citations sentences={getCitedSentenceNumbers(application.revision, cites)} />
                </p>
              ))}
            </section>
          )
        );
      })}
    </>
  );
}
