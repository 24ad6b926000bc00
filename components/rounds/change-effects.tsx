import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "#components/ui/notice";
import type { ChangeResult } from "#lib/features/rounds/change-rounds";

/** Says what adding, moving or removing a round would do to applicants and their reviewers' work. */
export function ChangeEffectsNotice({ result, isRemoval }: { result: ChangeResult; isRemoval?: boolean }): ReactNode {
  const t = useTranslations("roundSetup.effects");
  const name = result.destination?.[useLocale()];
  const { movedCount: count, assignmentCount, draftCount, kitCount } = result.effects;
  const hasWork = assignmentCount + draftCount + kitCount > 0;
  const movedText = name ? t("moved", { count, name }) : t("finished", { count });
  return (
    <div role="status">
      <Notice tone={count || hasWork ? "warn" : "neutral"} title={count ? movedText : t("nobodyMoves")}>
        {hasWork && t(isRemoval ? "deleted" : "suspended", { assignmentCount, draftCount, kitCount })}
      </Notice>
    </div>
  );
}
