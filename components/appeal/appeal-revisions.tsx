import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import type { NumberedApplication } from "#engines/result/result";
import type { Appeal } from "#lib/features/appeals/appeal";
import { FlagLine } from "./appeal-items.tsx";
import { Section, Subheading } from "./appeal-layout.tsx";

/** Returns a string that is equal for two answers only if their text and their sentence numbers are. */
const getAnswerKey = ({ answers, sentences }: NumberedApplication, answerIndex: number): string =>
  JSON.stringify([answers[answerIndex], sentences.filter(({ answer }) => answer === answerIndex)]);

function NumberedAnswer({
  application,
  answerIndex,
}: {
  application: NumberedApplication;
  answerIndex: number;
}): ReactNode {
  const sentences = application.sentences.filter(({ answer }) => answer === answerIndex);
  return (
    <p lang={application.language} className="mt-1 whitespace-pre-line leading-7">
      {sentences.map(({ index, start }, position) => (
        <span key={index}>
          <sup className="mr-0.5 text-soft tabular-nums">{index}</sup>
          {application.answers[answerIndex]?.text.slice(start, sentences[position + 1]?.start)}
        </span>
      ))}
    </p>
  );
}

/** Prints each revision with its flags. An answer that an earlier revision has is not repeated. */
export function AppealRevisions({ revisions }: Pick<Appeal, "revisions">): ReactNode {
  const t = useTranslations("appeal");
  const formatTime = useTimeFormatter();
  return revisions.map(({ version, at, application, flags }) => (
    <Section key={version} title={t("revision", { version })}>
      <p className="break-after-avoid text-soft">
        {[t("storedAt", { at: formatTime(at, "second") }), application.role].filter(Boolean).join(" · ")}
      </p>
      {[...application.answers.entries()].map(([answerIndex, { question, text }]) => {
        const answerKey = getAnswerKey(application, answerIndex);
        const first = revisions.find((other) => getAnswerKey(other.application, answerIndex) === answerKey);
        const note =
          first && first.version < version ? t("sameAnswer", { version: first.version }) : !text && t("blankAnswer");
        return (
          <div key={answerIndex}>
            <h4 lang={application.language} className="break-inside-avoid break-after-avoid font-medium text-soft">
              {answerIndex + 1}. {question}
            </h4>
            {note ? (
              <p className="text-soft">{note}</p>
            ) : (
              <NumberedAnswer application={application} answerIndex={answerIndex} />
            )}
          </div>
        );
      })}
      {flags.length > 0 && <Subheading>{t("label.flags")}</Subheading>}
      {[...Map.groupBy(flags, ({ archivedAt }) => archivedAt && formatTime(archivedAt, "second"))].map(
        ([until, group]) => (
          <div key={until} className="break-inside-avoid">
            <p className="text-soft text-xs">{until ? t("flagsUntil", { at: until }) : t("flagsNow")}</p>
            {[...group.entries()].map(([index, flag]) => (
              <FlagLine key={index} flag={flag} judge={flag.judge} />
            ))}
          </div>
        ),
      )}
    </Section>
  ));
}
