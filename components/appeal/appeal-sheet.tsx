import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Notice } from "#components/ui/notice";
import type { Appeal } from "#lib/features/appeals/appeal";
import { AppealDecisions } from "./appeal-decisions.tsx";
import { Section } from "./appeal-layout.tsx";
import { AppealReadings, listUnprintedVersions, useCallsFormatter } from "./appeal-readings.tsx";
import { AppealRevisions } from "./appeal-revisions.tsx";

/** The printable appeal record. Decisions and their authors come first, because they are the subject of an appeal. */
export function AppealSheet({ appeal }: { appeal: Appeal }): ReactNode {
  const t = useTranslations();
  const formatTime = useTimeFormatter();
  const formatCalls = useCallsFormatter();
  const { application } = appeal;
  const unprintedVersions = listUnprintedVersions(appeal);
  const otherCalls = appeal.calls.filter(({ readingVersion }) => readingVersion === null);
  return (
    <article className="mx-auto max-w-[210mm] break-words rounded-sm border bg-paper p-6 text-sm leading-relaxed sm:p-[16mm] print:m-0 print:border-0 print:p-0">
      <h2 className="font-semibold text-xl">{t("appeal.title")}</h2>
      <p className="mt-1">
        {[`${application.id} ${appeal.name}`, application.role, appeal.cycle].filter(Boolean).join(" · ")}
      </p>
      <p className="mb-3 text-soft">{t("appeal.asOf", { at: formatTime(appeal.madeAt) })}</p>
      <div className="space-y-2">
        {appeal.optedOut && <Notice title={t("optOut.notice")} />}
        {appeal.ratingsWithheld && <Notice tone="warn" title={t("appeal.incomplete")} />}
      </div>
      <AppealDecisions appeal={appeal} />
      <AppealRevisions revisions={appeal.revisions} />
      <AppealReadings appeal={appeal} />
      <Section title={t(appeal.readings.length ? "appeal.how" : "appeal.aiUse")}>
        <ul className="list-disc space-y-1 pl-4 marker:text-edge">
          {appeal.method.map((step) => (
            <li key={step}>{step}</li>
          ))}
          {unprintedVersions.length > 0 && <li>{t("appeal.unprinted", { versions: unprintedVersions.join(", ") })}</li>}
          {otherCalls.length > 0 && (
            <li>
              {t("appeal.otherCalls")} {formatCalls(otherCalls)}
            </li>
          )}
        </ul>
      </Section>
    </article>
  );
}
