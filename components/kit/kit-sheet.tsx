import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useDayFormatter } from "#components/hooks/use-day-formatter";
import { getCitedSentenceNumbers } from "#lib/core/applicants/scorecard";
import type { Kit } from "#lib/features/kits/get-kit";
import type { KitQuestion } from "#lib/features/kits/stored-questions";

export function CitedSentences({ kit, cites }: { kit: Kit; cites: KitQuestion["cites"] }): ReactNode {
  return getCitedSentenceNumbers(kit.applicant.revision, cites).map((sentence) => (
    <blockquote
      key={sentence}
      lang={kit.applicant.language}
      className="mt-1.5 border-edge border-l-2 pl-2.5 text-[13px] text-soft leading-relaxed"
    >
      <span className="mr-1.5 tabular-nums">[{sentence}]</span>
      {kit.sentences[sentence - 1]}
    </blockquote>
  ));
}

/** One applicant's printable kit, followed by a page break. */
export function KitSheet({ kit }: { kit: Kit }): ReactNode {
  const t = useTranslations("kit");
  const locale = useLocale();
  const formatDay = useDayFormatter();
  const { applicant, cycle, core, personal } = kit;
  const applicantLabel = `${applicant.code} ${applicant.name}`;
  const renderSection = (
    title: string,
    questions: (Pick<KitQuestion, "main" | "probes"> & {
      cites?: KitQuestion["cites"];
      area?: Kit["core"][number]["area"];
    })[],
    firstNumber: number,
  ): ReactNode =>
    questions.length > 0 && (
      <>
        <h3 className="mt-6 break-after-avoid font-semibold text-soft text-xs">{title}</h3>
        {questions.map(({ main, probes, area, cites = [] }, index) => (
          <section key={`${index}${main}`} lang={applicant.language} className="flex break-inside-avoid gap-2 pt-3">
            <span className="w-6 shrink-0 whitespace-nowrap font-semibold tabular-nums">{firstNumber + index}.</span>
            <div className="min-w-0 flex-1">
              <p className="font-semibold">
                {area && (
                  <span className="float-right ml-4 font-normal text-soft text-xs">{area[locale]} ① ② ③ ④ ⑤</span>
                )}
                {main}
              </p>
              <ul className="mt-0.5 list-disc pl-4 text-[13px] marker:text-edge">
                {probes.map((probe) => (
                  <li key={probe}>{probe}</li>
                ))}
              </ul>
              <CitedSentences kit={kit} cites={cites} />
              <div aria-hidden className="*:h-7 *:border-edge/60 *:border-b *:border-dotted">
                <div />
                <div />
              </div>
            </div>
          </section>
        ))}
      </>
    );
  return (
    <article className="mx-auto max-w-[210mm] break-after-page rounded-sm border bg-paper p-6 text-sm last:break-after-auto sm:p-[16mm] print:m-0 print:border-0 print:p-0">
      {/* A table is used because `thead` is the only element that all browsers repeat on each printed page. */}
      <table role="presentation" className="w-full">
        <thead>
          <tr>
            <td className="border-ink border-b pb-2">
              <div className="flex flex-wrap items-end justify-between gap-x-4">
                <h2 className="font-semibold text-lg">
                  {applicantLabel} <span className="font-normal text-sm text-soft">{applicant.role}</span>
                </h2>
                <p className="text-soft text-xs">
                  {cycle.name} · {kit.round.name[locale]} · {kit.day ? formatDay(kit.day) : t("title")} ·{" "}
                  {t("interviewer")} __________
                </p>
              </div>
            </td>
          </tr>
        </thead>
        <tbody>
          <tr>
            <td>
              {renderSection(t("core"), core, 1)}
              {renderSection(t("personal"), personal, core.length + 1)}
            </td>
          </tr>
        </tbody>
      </table>
    </article>
  );
}
