import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import type { Flag } from "#engines/preprocess/flags/flag";
import { getAnnotatedPartId } from "#engines/result/part-id";
import type { Cite } from "#lib/core/applicants/scorecard";
import { getWeight } from "#lib/core/rounds/weights";
import type { Appeal, AppealCorrection, AppealFlag, AppealSubmission } from "#lib/features/appeals/appeal";
import type { PartNames } from "#lib/features/talent/versions";
import { CitationNumbers, TypedText } from "./appeal-layout.tsx";
import { usePartNameFormatter } from "./use-part-name-formatter.tsx";

export function useFlagFormatter(): (flag: Pick<AppealFlag, "kind" | "answer">) => string {
  const t = useTranslations();
  return ({ kind, answer }) =>
    `${t("reading.answer", { number: answer + 1 })}: ${t(`reading.flag.${kind as Flag["kind"]}`)}`;
}

export function FlagLine({ flag, judge }: { flag: AppealFlag; judge?: string | null }): ReactNode {
  const t = useTranslations("appeal");
  const formatFlag = useFlagFormatter();
  return (
    <p>
      {formatFlag(flag)} <CitationNumbers numbers={flag.sentences} />
      {flag.verdict && ` · ${judge ? t(`verdictBy.${flag.verdict}`, { judge }) : t(`verdict.${flag.verdict}`)}`}
    </p>
  );
}

export function useCorrectionFormatter(names: PartNames): (correction: AppealCorrection) => string {
  const t = useTranslations("appeal.correction");
  const getPartName = usePartNameFormatter(names);
  return (correction) =>
    t(correction.kind as "mark", {
      author: correction.author,
      part: getPartName(getAnnotatedPartId(correction)),
      sentence: correction.sentence ?? 0,
    });
}

/** A submission's notes and competency ratings, under the names and weights of its time. */
export function SubmissionDetails({
  submission: { overall, competencies, competencyNames, form, weightedRating, revisionVersion },
  revisions,
}: {
  submission: AppealSubmission;
  revisions: Appeal["revisions"];
}): ReactNode {
  const t = useTranslations("appeal");
  const ratedHash = revisions.find(({ version }) => version === revisionVersion)?.application.revision;
  const renderCites = (cites: Cite[]): ReactNode =>
    [...Map.groupBy(cites, ({ revision }) => revision)].map(([hash, group]) => {
      const version = revisions.find(({ application }) => application.revision === hash)?.version;
      return (
        <span key={hash} className="text-soft text-xs">
          {" "}
          {hash !== ratedHash && version && `${t("revision", { version })} `}
          <CitationNumbers numbers={group.map(({ sentence }) => sentence)} />
        </span>
      );
    });
  const entries = Object.entries(competencies).filter(([, { rating, note, cites }]) => rating || note || cites.length);
  const isWeighted = entries.some(([id]) => getWeight(form.weights, id) !== 1);
  const footer = [
    t("ratedRevision", { version: revisionVersion }),
    t("form", { version: form.version }),
    weightedRating !== null && t(isWeighted ? "weightedMean" : "mean", { mean: weightedRating }),
  ];
  return (
    <>
      {(overall.note || overall.cites.length > 0) && (
        <p className="whitespace-pre-line border-edge border-l-2 pl-2.5">
          {overall.note}
          {renderCites(overall.cites)}
        </p>
      )}
      {entries.map(([id, { rating, note, cites }]) => (
        <p key={id} className="whitespace-pre-line">
          {competencyNames[id]} <span className="font-medium tabular-nums">{rating && `${rating}/5`}</span>
          {isWeighted && (
            <span className="text-soft text-xs"> ({t("weight", { weight: getWeight(form.weights, id) })})</span>
          )}
          {note && ` – ${note}`}
          {renderCites(cites)}
        </p>
      ))}
      <p className="text-soft text-xs">{footer.filter(Boolean).join(" · ")}</p>
    </>
  );
}

export function CorrectionItem({ correction, names }: { correction: AppealCorrection; names: PartNames }): ReactNode {
  const formatCorrection = useCorrectionFormatter(names);
  const formatTime = useTimeFormatter();
  return (
    <div className="break-inside-avoid">
      <p>
        {formatCorrection(correction)}{" "}
        <span className="inline-block text-soft text-xs">{formatTime(correction.at, "second")}</span>
      </p>
      <TypedText>{correction.text}</TypedText>
    </div>
  );
}
