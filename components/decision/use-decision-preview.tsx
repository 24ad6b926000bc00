import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import type { Selection } from "#lib/core/applicants/filter";
import type { DecisionPreview } from "#lib/features/decisions/preview-decision";

/** Fetches the counts that a decision on `selection` would affect, on mount and on `refetch`. `error` is localized. */
export function useDecisionPreview(
  previewDecision: ServerAction<Selection, DecisionPreview>,
  selection: Selection,
): { preview?: DecisionPreview; error?: string; hasNewDecisions: boolean; refetch(): void } {
  const t = useTranslations("errors");
  const {
    data: result,
    isError,
    refetch,
  } = useQuery({
    queryKey: ["decisionPreview", selection],
    queryFn: () => previewDecision(selection),
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const preview = result?.data;
  const [staleDecisionCount, setStaleDecisionCount] = useState(Infinity);
  return {
    preview,
    error: result?.serverError ?? (isError ? t("offline") : undefined),
    hasNewDecisions: preview !== undefined && preview.previousDecisionCount > staleDecisionCount,
    refetch() {
      setStaleDecisionCount(preview?.previousDecisionCount ?? Infinity);
      refetch();
    },
  };
}
