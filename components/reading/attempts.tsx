import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ViolationKind } from "#engines/grounding/violation";
import type { Summary } from "#engines/result/analysis";

export function useViolationFormatter(): (violation: Summary["refusals"][number]) => string {
  const t = useTranslations("attempts");
  return ({ attempt, by, kinds }) =>
    `${t(`refusedBy.${by}`, { attempt })}: ${kinds.map((kind) => t(`kinds.${kind as ViolationKind}`)).join("; ")}`;
}

/** Lists the violations of each rejected draft. The drafts' text is not shown, because it failed validation. */
export function Attempts({ summary: { attempts, refusals, origin, status } }: { summary: Summary }): ReactNode {
  const t = useTranslations("attempts");
  const formatViolation = useViolationFormatter();
  if (!attempts) return null;
  return (
    <details className="text-soft text-xs">
      <summary className="w-fit py-1">{t("count", { count: attempts })}</summary>
      <ol className="mt-1 space-y-1 leading-relaxed">
        {refusals.map((violation) => (
          <li key={violation.attempt}>{formatViolation(violation)}</li>
        ))}
        {origin === "model" && status === "ok" && <li>{t("passed", { attempt: attempts })}</li>}
      </ol>
    </details>
  );
}
