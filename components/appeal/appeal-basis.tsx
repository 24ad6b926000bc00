import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import type { Appeal, AppealBasis } from "#lib/features/appeals/appeal";
import { CorrectionItem, FlagLine, SubmissionDetails } from "./appeal-items.tsx";
import { LabelledRow, TypedText } from "./appeal-layout.tsx";

function BasisRatings({ basis, appeal }: { basis: AppealBasis; appeal: Appeal }): ReactNode {
  const t = useTranslations();
  const formatTime = useTimeFormatter();
  const { ratings, lostRatings, ratingsWithheld } = basis;
  return (
    <div className="space-y-3">
      {ratings.map((rating) => (
        <div key={rating.id} className="break-inside-avoid space-y-0.5">
          <p>
            <span className="font-semibold">{t(`overall.${String(rating.overall.rating) as "1"}`)}</span> ·{" "}
            {rating.reader}{" "}
            <span className="text-soft text-xs">
              {formatTime(rating.at, "second")}
              {rating.version > 1 && ` · ${t("cardState.amended")}`}
            </span>
          </p>
          {rating.isOutdated && (
            <p className="font-medium text-warn">{t("appeal.outdatedRating", { version: rating.revisionVersion })}</p>
          )}
          <SubmissionDetails submission={rating} revisions={appeal.revisions} />
        </div>
      ))}
      {lostRatings.map(({ reader, at }) => (
        <p key={reader}>{t("appeal.lostRating", { reader, at: formatTime(at, "second") })}</p>
      ))}
      {ratingsWithheld && <p className="font-medium text-warn">{t("appeal.ratingsWithheld")}</p>}
      {!ratings.length && !lostRatings.length && !ratingsWithheld && (
        <p className="text-soft">{t("appeal.noRatings")}</p>
      )}
    </div>
  );
}

/** Lists what stood at a decision. The essay and the findings are referred to by version, and printed once. */
export function BasisList({ basis, appeal }: { basis: AppealBasis; appeal: Appeal }): ReactNode {
  const t = useTranslations("appeal");
  const { name, role, company, revisionVersion, readingVersion, corrections, flags, score, isReconstructed } = basis;
  const briefings = [...new Set(basis.ratings.map(({ form }) => form.briefing))].filter(Boolean);
  const renderNone = (key: "none" | "notRecorded"): ReactNode => <p className="text-soft">{t(key)}</p>;
  return (
    <>
      {isReconstructed && <p className="text-soft">{t("reconstructed")}</p>}
      <dl className="*:not-last:break-inside-avoid">
        {name && name !== appeal.name && <LabelledRow label={t("label.name")}>{name}</LabelledRow>}
        {(role || company) && (
          <LabelledRow label={t("label.role")}>{[company, role].filter(Boolean).join(" · ")}</LabelledRow>
        )}
        <LabelledRow label={t("label.application")}>{t("revision", { version: revisionVersion })}</LabelledRow>
        <LabelledRow label={t("label.findings")}>
          {readingVersion === null ? (
            <p className="text-soft">{t(basis.optedOut ? "noFindingsOptedOut" : "none")}</p>
          ) : (
            <p>
              {t("reading", { version: readingVersion })}
              {!basis.wasReadingOpened && <span className="text-soft"> · {t("notOpenedYet")}</span>}
            </p>
          )}
        </LabelledRow>
        <LabelledRow label={t("label.corrections")}>
          {corrections.map((correction) => (
            <CorrectionItem
              key={`${correction.target} ${correction.sentence}`}
              correction={correction}
              names={basis.names}
            />
          ))}
          {!corrections.length && renderNone("none")}
        </LabelledRow>
        <LabelledRow label={t("label.flags")}>
          <div>
            {flags.map((flag) => (
              <FlagLine key={flag.kind + flag.answer} flag={flag} />
            ))}
            {!flags.length && renderNone(isReconstructed ? "notRecorded" : "none")}
          </div>
        </LabelledRow>
        {score !== null && <LabelledRow label={t("label.score")}>{score}</LabelledRow>}
        {briefings.length > 0 && (
          <LabelledRow label={t("label.briefing")}>
            {briefings.map((briefing) => (
              <TypedText key={briefing}>{briefing}</TypedText>
            ))}
          </LabelledRow>
        )}
        <LabelledRow label={t("label.ratings")}>
          <BasisRatings basis={basis} appeal={appeal} />
        </LabelledRow>
      </dl>
    </>
  );
}
