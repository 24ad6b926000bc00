import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Comparison } from "#components/compare/comparison";
import { EmptyState } from "#components/ui/empty-state";
import { filterSchema } from "#lib/core/applicants/filter";
import { decideApplicantsAction, previewDecisionAction } from "../../../../actions/review.ts";
import { openReading } from "../../../../server/open-reading.ts";
import { loadPage, type PageProps, parseUrlIds, parseUrlQuery } from "../../../../server/session.ts";

export default async function ComparePage({ params, searchParams }: PageProps<"cycleId">): Promise<ReactNode> {
  const [{ cycleId }, query] = await Promise.all([params, searchParams]);
  const { round } = parseUrlQuery(filterSchema, query);
  const allReadings = await loadPage((actor) =>
    Promise.all(
      parseUrlIds(query.id)
        .slice(0, 4)
        .map((id) => openReading(actor, id, { round })),
    ),
  );
  const readings = allReadings.filter(({ cycle }) => cycle.id === cycleId);
  const t = await getTranslations("list");
  return readings.length > 1 ? (
    <Comparison
      readings={readings}
      actions={{ previewDecision: previewDecisionAction, decideApplicants: decideApplicantsAction }}
    />
  ) : (
    <EmptyState title={t("compare")} hint={t("compareHint")} />
  );
}
