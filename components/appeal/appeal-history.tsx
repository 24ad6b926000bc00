import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import type { Appeal, AppealEvent, AppealSubmission } from "#lib/features/appeals/appeal";
import { SubmissionDetails, useCorrectionFormatter, useFlagFormatter } from "./appeal-items.tsx";
import { LabelledRow, TypedText } from "./appeal-layout.tsx";

/** Prints a submission in full, unless a basis does. */
function SubmissionBody({ submission, appeal }: { submission: AppealSubmission; appeal: Appeal }): ReactNode {
  const t = useTranslations("appeal");
  const hasSubmission = ({ ratings }: Pick<Appeal["decisions"][number]["basis"], "ratings">): boolean =>
    ratings.some(({ id }) => id === submission.id);
  const number = appeal.decisions.findIndex(({ basis }) => hasSubmission(basis)) + 1;
  if (appeal.current && hasSubmission(appeal.current)) return null;
  if (!number) return <SubmissionDetails submission={submission} revisions={appeal.revisions} />;
  return <p className="text-soft text-xs">{t("printedUnder", { number })}</p>;
}

/** Returns a function that gives an event's sentence, and the typed text that goes with it. */
function useEventFormatter(appeal: Appeal): (event: AppealEvent) => [sentence: string, typedText?: string | null] {
  const t = useTranslations();
  const tEvent = useTranslations("appeal.event");
  const formatFlag = useFlagFormatter();
  const formatCorrection = useCorrectionFormatter(appeal.names);
  const getRoundName = ({ round }: { round: string }): string => appeal.roundNames[round] ?? round;
  const withRevision = (sentence: string, version: number): string =>
    appeal.revisions.length > 1 ? `${sentence} (${t("appeal.revision", { version })})` : sentence;

  return (event) => {
    switch (event.type) {
      case "revision": {
        const { revisionVersion: version, role, changes } = event;
        if (version === 1) return [tEvent("received")];
        const details = changes.map((change) => tEvent(`change.${change}`, { role }));
        return [[tEvent("revision", { version }), ...(details.length ? details : [tEvent("change.none")])].join(" ")];
      }
      case "identity":
        return [
          tEvent(`identity.${event.field}`, { previous: event.previousValue || "–", next: event.newValue || "–" }),
        ];
      case "reading":
      case "readingOpened":
        return [tEvent(event.type, { version: event.readingVersion, revision: event.revisionVersion })];
      case "correction":
        return [withRevision(formatCorrection(event.correction), event.revisionVersion), event.correction.text];
      case "retraction":
        return [tEvent("retraction", { correction: formatCorrection(event.correction) }), event.correction.text];
      case "flagVerdict": {
        const sentence = tEvent(`flagVerdict.${event.verdict ?? "reopened"}`, { author: event.author });
        return [event.flag ? `${sentence} (${formatFlag(event.flag)})` : sentence];
      }
      case "submission": {
        const { reader, version, overall } = event.submission;
        const rating = t(`overall.${String(overall.rating) as "1"}`);
        return [
          tEvent(version > 1 ? "amendment" : "submission", { reader, rating, round: getRoundName(event.submission) }),
        ];
      }
      case "lostSubmission":
        return [tEvent("lostSubmission", { reader: event.reader, round: getRoundName(event) })];
      case "conflict":
        return [tEvent("conflict", { reader: event.reader, round: getRoundName(event) }), event.reason];
      case "score": {
        const values = { author: event.author, round: getRoundName(event), score: String(event.score) };
        return [tEvent(event.score === null ? "scoreRemoved" : "score", values)];
      }
      case "optOut":
        return [tEvent(event.optedOut ? "optOut" : "optIn", { author: event.author })];
      case "signOff": {
        const values = { author: event.author, choice: t(`choice.${event.choice}`), version: event.readingVersion };
        return [tEvent("signOff", values), event.reason];
      }
      case "decision":
        return [tEvent("decision", { number: event.decisionIndex + 1 })];
      case "roundState": {
        const values = { author: event.author, round: getRoundName(event), approver: event.approver ?? event.author };
        return [tEvent(event.state === "closed" ? "closed" : "reopened", values), event.reason];
      }
    }
  };
}

export function EventList({ events, appeal }: { events: AppealEvent[]; appeal: Appeal }): ReactNode {
  const formatTime = useTimeFormatter();
  const formatEvent = useEventFormatter(appeal);
  return (
    <dl className="*:break-inside-avoid">
      {[...events.entries()].map(([index, event]) => {
        const [sentence, typedText = null] = formatEvent(event);
        return (
          <LabelledRow key={index} label={formatTime(event.at, "second")}>
            <div className="space-y-0.5">
              <p>{sentence}</p>
              <TypedText>{typedText}</TypedText>
              {event.type === "submission" && <SubmissionBody submission={event.submission} appeal={appeal} />}
            </div>
          </LabelledRow>
        );
      })}
    </dl>
  );
}
