import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, getButtonStyle } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import type { CvReport } from "#lib/features/imports/cv/request";

const COUNT_KEYS = ["added", "attached", "replaced", "identical", "named"] as const;

interface Props {
  report: CvReport;
  /** True if the import was requested to create a cycle. */
  isNewCycle: boolean;
  onReset(): void;
}

export function CvOutcome({ report: { cycle, counts, refused }, isNewCycle, onReset }: Props): ReactNode {
  const t = useTranslations();
  const hasChanges = counts.added + counts.attached + counts.replaced + counts.named > 0;
  return (
    <>
      <output className="block space-y-1 text-sm">
        {cycle && <span className="block break-words text-soft">{t("cvs.inCycle", { name: cycle.name })}</span>}
        {COUNT_KEYS.filter((key) => counts[key]).map((key) => (
          <span key={key} className="block font-medium">
            {t(`cvs.${key}`, { count: counts[key] })}
          </span>
        ))}
        <span className="block text-soft">{t(hasChanges ? "cvs.next" : cycle ? "cvs.unchanged" : "cvs.noCycle")}</span>
      </output>
      {refused.length > 0 && (
        <Notice tone="warn" title={t("cvs.refused", { count: refused.length })}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
          <ul tabIndex={0} className="mt-2 max-h-72 space-y-2 overflow-y-auto">
            {[...refused.entries()].map(([index, { file, problem }]) => (
              <li key={index}>
                <span className="block break-all font-medium text-ink">{file}</span>
                {t(`errors.${problem.code}`, problem.values)}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <div className="flex justify-end">
        {isNewCycle && cycle ? (
          <Link href={`/cycles/${cycle.id}`} className={getButtonStyle("primary")}>
            {t("cvs.open")}
          </Link>
        ) : (
          <Button onClick={onReset}>{t("cvs.again")}</Button>
        )}
      </div>
    </>
  );
}
