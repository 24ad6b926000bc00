import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { z } from "zod";
import { KitSheet } from "#components/kit/kit-sheet";
import { EmptyState } from "#components/ui/empty-state";
import { NavLinks } from "#components/ui/nav-links";
import { Notice } from "#components/ui/notice";
import { PageTitle } from "#components/ui/page";
import { PrintButton } from "#components/ui/print-button";
import { daySchema } from "#lib/core/applicants/days";
import { filterSchema, toQueryString } from "#lib/core/applicants/filter";
import { canSeeUnmasked } from "#lib/core/applicants/resolve-view";
import { getKits } from "#lib/features/kits/get-kit";
import { loadPage, type PageProps, parseUrlIds, parseUrlQuery } from "../../server/session.ts";

export default async function KitsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const query = await searchParams;
  const daySelection = z
    .object({ cycleId: z.uuid(), day: daySchema })
    .safeParse({ cycleId: query.cycle, day: query.day }).data;
  const ids = parseUrlIds(query.id);
  const { round } = parseUrlQuery(filterSchema, query);
  const withNames = query.names === "1";
  const { kits, canUnmask } = await loadPage(async (actor) => ({
    kits: await getKits(actor, { round, ...(daySelection ?? { ids }) }, { withNames }),
    canUnmask: canSeeUnmasked(actor),
  }));
  const [t, masking] = await Promise.all([getTranslations("kit"), getTranslations("masking")]);
  const canSwitchView = canUnmask && kits.some(({ round }) => round.blind);
  const href = daySelection
    ? toQueryString({ cycle: daySelection.cycleId, round, day: daySelection.day })
    : `${toQueryString({ round })}${ids.map((id) => `&id=${id}`).join("")}`;
  return (
    <main className="space-y-6 px-4 py-8 print:space-y-0 print:p-0">
      <div className="mx-auto max-w-[210mm] space-y-3 print:hidden">
        <div className="flex flex-wrap items-center gap-3 *:first:mr-auto">
          <PageTitle>{t("count", { count: kits.length })}</PageTitle>
          {canSwitchView && (
            <NavLinks
              label={masking("printView")}
              links={[
                { href, label: masking("printMasked"), current: !withNames },
                { href: `${href}&names=1`, label: masking("printNamed"), current: withNames },
              ]}
            />
          )}
          {kits.length > 0 && <PrintButton />}
        </div>
        {canSwitchView && withNames && <Notice tone="warn" title={masking("printNamedWarning")} />}
      </div>
      {kits.map((kit) => (
        <KitSheet key={kit.applicant.id} kit={kit} />
      ))}
      {!kits.length && <EmptyState title={t("none")} hint={t("noneHint")} />}
    </main>
  );
}
