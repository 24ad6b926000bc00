import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { listParts } from "#engines/result/part";
import type { Appeal, AppealReading } from "#lib/features/appeals/appeal";
import { AppealFindings } from "./appeal-findings.tsx";
import { Section, Subheading } from "./appeal-layout.tsx";
import { AppealScreeningFindings } from "./appeal-screening.tsx";
import { usePartNameFormatter } from "./use-part-name-formatter.tsx";

/** Returns the 1-based numbers of the decisions at which reading `version` stood. */
const listDecisionNumbers = ({ decisions }: Appeal, version: number): number[] =>
  decisions.flatMap(({ basis }, index) => (basis.readingVersion === version ? index + 1 : []));

function isPrinted(appeal: Appeal, { version, firstOpenedAt }: AppealReading): boolean {
  const isSigned = appeal.history.some((event) => event.type === "signOff" && event.readingVersion === version);
  return (
    firstOpenedAt !== null ||
    isSigned ||
    appeal.current?.readingVersion === version ||
    listDecisionNumbers(appeal, version).length > 0
  );
}

export function useCallsFormatter(): (calls: Appeal["calls"]) => string {
  const t = useTranslations("appeal");
  const formatTime = useTimeFormatter();
  return (calls) =>
    t("calls", {
      count: calls.length,
      models: [...new Set(calls.map(({ model }) => model))].join(", "),
      at: formatTime(calls.at(-1)?.at ?? "", "second"),
    });
}

function ReadingSection({
  appeal,
  reading,
  previous,
}: {
  appeal: Appeal;
  reading: AppealReading;
  previous?: AppealReading;
}): ReactNode {
  const t = useTranslations("appeal");
  const tScreening = useTranslations("screening");
  const formatTime = useTimeFormatter();
  const formatCalls = useCallsFormatter();
  const getPartName = usePartNameFormatter(reading.names);
  const { version, madeAt, firstOpenedAt, revisionVersion, result, screening } = reading;
  const decisionNumbers = listDecisionNumbers(appeal, version);
  const calls = appeal.calls.filter(({ readingVersion }) => readingVersion === version);
  const previousParts = new Set(previous && listParts(previous.result).map((part) => JSON.stringify(part)));
  const repeatedPartIds = listParts(result).flatMap((part) => (previousParts.has(JSON.stringify(part)) ? part.id : []));
  const isAfterDecisions = appeal.decisions.every(({ at }) => at < madeAt);
  return (
    <Section title={t("reading", { version })}>
      <div className="break-inside-avoid break-after-avoid">
        {appeal.decisions.length > 0 && (
          <p className="font-medium">
            {decisionNumbers.length
              ? t("stoodAt", { count: decisionNumbers.length, numbers: decisionNumbers.join(", ") })
              : t(isAfterDecisions ? "madeAfterwards" : "stoodAtNone")}
          </p>
        )}
        <p className="text-soft">
          {t("madeAt", { at: formatTime(madeAt, "second"), version: revisionVersion })}{" "}
          {firstOpenedAt ? t("openedAt", { at: formatTime(firstOpenedAt, "second") }) : t("neverOpened")}{" "}
          {calls.length > 0 && formatCalls(calls)}{" "}
          {previous &&
            repeatedPartIds.length > 0 &&
            t("sameParts", { count: repeatedPartIds.length, version: previous.version })}
        </p>
      </div>
      {screening && (
        <>
          <Subheading>{tScreening("title")}</Subheading>
          <AppealScreeningFindings
            screening={screening}
            review={appeal.screening?.readingVersion === version ? appeal.screening : undefined}
          />
          <hr />
        </>
      )}
      <AppealFindings result={result} omittedPartIds={repeatedPartIds} getPartName={getPartName} />
    </Section>
  );
}

/** Prints the findings that stood at a decision or that someone opened. Unchanged parts are not repeated. */
export function AppealReadings({ appeal }: { appeal: Appeal }): ReactNode {
  const printed = appeal.readings.filter((reading) => isPrinted(appeal, reading));
  return printed.map((reading) => (
    <ReadingSection
      key={reading.version}
      appeal={appeal}
      reading={reading}
      previous={printed.findLast(({ version }) => version < reading.version)}
    />
  ));
}

export const listUnprintedVersions = (appeal: Appeal): number[] =>
  appeal.readings.flatMap((reading) => (isPrinted(appeal, reading) ? [] : reading.version));
