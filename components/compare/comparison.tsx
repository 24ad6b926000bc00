"use client";

import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ChoiceBadge, OutdatedBadge, OverallBadge } from "#components/decision/badges";
import { type DecideActions, DecideDialog } from "#components/decision/decide-dialog";
import { useRoundLabel } from "#components/hooks/use-round-label";
import { findCorrection } from "#components/reading/annotations";
import { VerbatimQuote } from "#components/reading/citations";
import {
  getCompetencyColor,
  getSentenceText,
  isAwaitingSignOff,
  listEvidence,
} from "#components/reading/finding-links";
import { getOriginMessageKey } from "#components/reading/origin-label";
import { Badge } from "#components/ui/badge";
import { Button, getButtonStyle } from "#components/ui/button";
import { Table } from "#components/ui/table";
import { OVERALL_SUMMARY_ID } from "#engines/result/part-id";
import type { Reading } from "#lib/features/review/get-reading";

/** Shows the ratings and evidence quotes of `readings` side by side. It computes no totals. */
export function Comparison({ readings, actions }: { readings: Reading[]; actions: DecideActions }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const getRoundLabel = useRoundLabel();
  const [decisionTarget, setDecisionTarget] = useState<Reading>();
  const getReadingHref = ({ id, round }: Reading): string => `/applicants/${id}?round=${round.key}`;
  const renderRow = (key: string, label: ReactNode, renderCell: (reading: Reading) => ReactNode): ReactNode => (
    <tr key={key} className="align-top">
      <th className="w-32">{label}</th>
      {readings.map((reading) => (
        <td
          key={reading.id}
          className="min-w-52 space-y-2 border-l leading-relaxed"
          style={{ width: `${88 / readings.length}%` }}
        >
          {renderCell(reading)}
        </td>
      ))}
    </tr>
  );
  const head = (
    <>
      <td className="font-medium">{readings[0] && getRoundLabel(readings[0].round)}</td>
      {readings.map((reading) => (
        <th key={reading.id} className="border-l">
          <Link
            href={getReadingHref(reading)}
            prefetch={false}
            className="font-semibold text-base text-ink hover:underline"
          >
            {reading.application.id} {reading.name}
          </Link>
          <p>{reading.application.role}</p>
        </th>
      ))}
    </>
  );

  function renderSummary(reading: Reading): ReactNode {
    const correction = findCorrection(reading, OVERALL_SUMMARY_ID);
    const overall = reading.findings?.summary.overall;
    const origin =
      overall?.status === "ok"
        ? t(`reading.${getOriginMessageKey("summary", overall)}`)
        : t(overall ? `reading.status.${overall.status}` : "outcome.none");
    return (
      <p>
        <Badge>{correction ? t("remark.correction", { author: correction.author }) : origin}</Badge>{" "}
        {correction?.text ?? overall?.sentences.map(({ text }) => text).join(" ")}
      </p>
    );
  }

  function renderOverallRatings({ others }: Reading): ReactNode {
    if (others.hidden) return <p className="text-soft">{t("card.hidden")}</p>;
    if (!others.cards.length) return "–";
    return others.cards.map(({ readerId, reader, state, card, outdatedBy }) => (
      <p key={readerId}>
        {reader}{" "}
        {card?.overall.rating ? (
          <OverallBadge rating={card.overall.rating} />
        ) : (
          <Badge>{t(`cardState.${state}`)}</Badge>
        )}{" "}
        {state === "amended" && <Badge tone="warn">{t("cardState.amended")}</Badge>}{" "}
        <OutdatedBadge subject="rating" change={outdatedBy} /> <span className="text-soft">{card?.overall.note}</span>
      </p>
    ));
  }

  function renderCompetency(reading: Reading, id: string, color: string): ReactNode {
    const part = reading.findings?.evidence.find((other) => other.competency === id);
    const quotes = listEvidence(reading, id).filter(({ annotation }) => annotation?.kind !== "dismissal");
    const ratings = reading.others.cards.flatMap(({ reader, card }) =>
      card?.competencies[id]?.rating ? `${reader} ${card.competencies[id].rating}/5` : [],
    );
    return (
      <>
        {ratings.length > 0 && <p className="font-medium">{ratings.join(" · ")}</p>}
        {quotes.map(({ sentence }) => (
          <Link
            key={sentence}
            href={`${getReadingHref(reading)}#s${sentence}`}
            prefetch={false}
            className="block min-h-6 text-[13px] hover:underline"
          >
            <VerbatimQuote color={color}>{getSentenceText(reading, sentence)}</VerbatimQuote>
          </Link>
        ))}
        {part?.status === "failed" && <Badge tone="danger">{t("reading.status.failed")}</Badge>}
        {part?.rerunFailed && <Badge tone="warn">{t("reading.status.rerunFailed")}</Badge>}
        {part?.origin === "extract" && quotes.some(({ annotation }) => !annotation) && (
          <Badge>{t("reading.origin.possible")}</Badge>
        )}
      </>
    );
  }

  function renderDecision(reading: Reading): ReactNode {
    const { decisions, round, own, application } = reading;
    const decision = decisions.find((candidate) => candidate.round.key === round.key);
    return (
      <div className="flex flex-wrap items-center justify-between gap-2">
        <ChoiceBadge choice={decision?.choice ?? null} />
        <OutdatedBadge subject="decision" change={decision?.outdatedBy ?? null} />
        {isAwaitingSignOff(reading) ? (
          <Link href={getReadingHref(reading)} prefetch={false} className={getButtonStyle("outline", "h-8")}>
            {t("decide.inScreening")}
          </Link>
        ) : (
          <Button
            aria-label={`${t("decide.open")}: ${application.id}`}
            disabled={own.hasConflict || round.state === "closed"}
            onClick={() => setDecisionTarget(reading)}
            className="h-8"
          >
            {t("decide.open")}
          </Button>
        )}
      </div>
    );
  }

  return (
    <>
      <Table label={t("list.compare")} head={head}>
        {renderRow("decision", t("list.decision"), renderDecision)}
        {renderRow("overall", t("card.overall"), renderOverallRatings)}
        {renderRow("summary", t("reading.summary"), renderSummary)}
        {readings[0]?.competencies.map(({ id, name }, index) => {
          const color = getCompetencyColor(index);
          const isUsed = readings.some(
            ({ competencies, others }) =>
              competencies[index]?.rated || others.cards.some(({ card }) => card?.competencies[id]),
          );
          return (
            isUsed &&
            renderRow(`competency:${id}`, <span style={{ color }}>{name[locale]}</span>, (reading) =>
              renderCompetency(reading, id, color),
            )
          );
        })}
      </Table>
      {decisionTarget && (
        <DecideDialog
          selection={{
            cycleId: decisionTarget.cycle.id,
            filter: { round: decisionTarget.round.key },
            ids: [decisionTarget.id],
          }}
          revisionId={decisionTarget.revisionId}
          applicantLabel={`${decisionTarget.application.id} ${decisionTarget.name ?? ""}`}
          actions={actions}
          onClose={() => setDecisionTarget(undefined)}
        />
      )}
    </>
  );
}
