import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { getOriginMessageKey, type OriginLabelKind } from "#components/reading/origin-label";
import type { Part, Summary } from "#engines/result/analysis";
import type { Appeal, AppealScreening } from "#lib/features/appeals/appeal";
import { CitationNumbers } from "./appeal-layout.tsx";

/** `review` is the case, if it is about these findings. */
export function AppealScreeningFindings({
  screening,
  review,
}: {
  screening: AppealScreening;
  review: Appeal["screening"];
}): ReactNode {
  const t = useTranslations();
  const formatTime = useTimeFormatter();
  const { findings, contradictions, brief, challenge } = screening;
  const { signOffs = [], suggestion, previousRole } = review ?? {};
  const renderLine = (label: string, text: string, cites: number[] = []): ReactNode => (
    <p key={label + text + cites}>
      <span className="text-soft">{label}</span> {text} <CitationNumbers numbers={cites} />
    </p>
  );
  /** Renders the status or origin of an incomplete check, to distinguish it from a check with no findings. */
  const renderCheck = (
    title: string,
    kind: OriginLabelKind,
    part: Part,
    lines: [string, number[]][],
    emptyText: string,
  ): ReactNode => {
    if (part.status !== "ok") return renderLine(title, t(`reading.status.${part.status}`));
    const origin = t(`reading.${getOriginMessageKey(kind, part)}`);
    if (part.origin === "extract") return renderLine(title, origin);
    const label = `${title} · ${origin}`;
    return lines.length ? lines.map(([text, cites]) => renderLine(label, text, cites)) : renderLine(label, emptyText);
  };
  const toCitedLines = ({ sentences }: Summary): [string, number[]][] =>
    sentences.map(({ text, cites }) => [text, cites]);
  return (
    <>
      {findings.map(({ id, criterion, text, required, verdict, cites, quotes, ...part }) => (
        <div key={id} className="break-inside-avoid">
          <p className="font-medium">
            {text} <span className="font-normal text-soft">({t(required ? "case.required" : "case.preferred")})</span>
          </p>
          {renderLine(
            t(
              part.status === "ok"
                ? `reading.${getOriginMessageKey("criterion", part)}`
                : `reading.status.${part.status}`,
            ),
            t(`case.verdict.${verdict}`),
            cites,
          )}
          {quotes.map((quote) => (
            <blockquote key={quote} className="my-1 border-edge border-l-2 pl-2.5">
              {quote}
            </blockquote>
          ))}
          {signOffs.map(
            ({ reviewer, verdicts }) =>
              verdicts[criterion] && renderLine(reviewer, t(`case.verdict.${verdicts[criterion]}`)),
          )}
        </div>
      ))}
      <div>
        {renderCheck(
          t("case.contradictions"),
          "pointed",
          contradictions,
          contradictions.pairs.map(({ about, cites }) => [t(`case.about.${about}`), cites]),
          t("case.noContradictions"),
        )}
        {renderCheck(t("case.brief"), "written", brief, toCitedLines(brief), t("case.noBrief"))}
        {challenge &&
          renderCheck(t("case.challenge"), "written", challenge, toCitedLines(challenge), t("case.noChallenge"))}
        {suggestion && suggestion !== "hidden" && <p>{t("case.suggested", { step: t(`choice.${suggestion}`) })}</p>}
        {signOffs[0]?.escalations.map((reason) => renderLine(t("case.escalated"), t(`case.escalation.${reason}`)))}
      </div>
      {previousRole !== undefined && <p className="font-medium">{t("case.otherRole", { role: previousRole })}</p>}
      {signOffs.map(({ reviewer, at, choice, reason }) =>
        renderLine(`${t("case.signOff")} · ${reviewer} · ${formatTime(at)}`, `${t(`choice.${choice}`)}: ${reason}`),
      )}
    </>
  );
}
