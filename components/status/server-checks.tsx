import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ModelSetupHelp } from "#components/runs/model-setup-help";
import { Badge } from "#components/ui/badge";
import type { ServerReport } from "#lib/platform/model/diagnose-servers";

const TONES = { ok: "accent", warn: "warn", fail: "danger" } as const;

export function ServerChecks({ reports }: { reports: ServerReport[] }): ReactNode {
  const t = useTranslations("status");
  if (!reports.length) return <ModelSetupHelp isCompact={false} />;
  return reports.map(({ url, checks }) => (
    <section key={url} aria-label={url} className="text-sm">
      <h3 className="mb-1 break-all font-mono text-soft">{url}</h3>
      <ul className="divide-y">
        {checks.map(({ check, status, message, fix }) => (
          <li key={check} className="grid items-baseline gap-x-4 gap-y-1 py-2.5 sm:grid-cols-[8rem_5rem_1fr]">
            <span className="font-medium">{t(`check.${check}`)}</span>
            <span>
              <Badge tone={TONES[status]}>{t(status)}</Badge>
            </span>
            <span>
              {message}
              {fix && (
                <span className="mt-1 block text-soft">
                  {t("fix")} <code className="rounded bg-wash px-1.5 py-0.5 text-ink">{fix}</code>
                </span>
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  ));
}
