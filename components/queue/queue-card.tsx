import { Check, PencilLine } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useDayFormatter } from "#components/hooks/use-day-formatter";
import { InterviewDays } from "#components/kit/interview-days";
import { Badge } from "#components/ui/badge";
import { getButtonStyle } from "#components/ui/button";
import { Meter } from "#components/ui/meter";
import { Notice } from "#components/ui/notice";
import { toQueryString } from "#lib/core/applicants/filter";
import type { Queue } from "#lib/features/assignments/get-queues";

export function QueueCard({ queue, days }: { queue: Queue; days: { day: string; kits: number }[] }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const formatDay = useDayFormatter();
  const { cycle, round, dueOn, overdue, assigned, submitted, outdated, entries } = queue;
  const getReadingHref = (id: string): string =>
    `/applicants/${id}${toQueryString({ round: round.key, reading: "mine" })}`;
  const nextEntry = entries.find(({ state }) => state !== "submitted");
  return (
    <section className="space-y-4 rounded-xl border bg-paper p-6">
      <div className="flex flex-wrap items-center gap-4">
        <div className="mr-auto">
          <h2 className="font-semibold text-base">
            {cycle.name} · {round.name[locale]}
          </h2>
          <p className="mt-1 flex flex-wrap gap-x-3 text-sm text-soft">
            {t("queue.progress", { submitted, assigned })}
            {dueOn && nextEntry && (
              <Badge tone={overdue ? "danger" : "neutral"}>
                {t(overdue ? "queue.overdue" : "queue.due", { day: formatDay(dueOn) })}
              </Badge>
            )}
          </p>
        </div>
        {nextEntry ? (
          <Link href={getReadingHref(nextEntry.id)} className={getButtonStyle("primary")}>
            {t(submitted || nextEntry.state !== "new" ? "queue.continue" : "queue.start")}
          </Link>
        ) : (
          <Badge tone="accent">
            <Check /> {t("queue.done")}
          </Badge>
        )}
      </div>
      <Meter label={t("queue.progress", { submitted, assigned })} value={submitted} max={assigned} />
      {outdated > 0 && <Notice tone="warn" title={t("queue.outdatedCount", { count: outdated })} />}
      <InterviewDays round={round} days={days} />
      <details open={assigned <= 24}>
        <summary className="w-fit text-sm text-soft">{t("queue.list")}</summary>
        <ul className="mt-3 grid gap-1.5 sm:grid-cols-2 lg:grid-cols-3">
          {entries.map(({ id, code, role, state }) => (
            <li key={id} className="min-w-0">
              <Link
                href={getReadingHref(id)}
                prefetch={false}
                className="flex items-center gap-2 rounded-lg border px-3 py-2 text-sm hover:bg-ground"
              >
                <span className="font-medium">{code}</span>
                <span className="mr-auto truncate text-soft">{role}</span>
                {state !== "new" && (
                  <Badge tone={state === "submitted" ? "accent" : "warn"}>
                    {state === "submitted" ? <Check /> : <PencilLine />} {t(`queue.${state}`)}
                  </Badge>
                )}
              </Link>
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}
