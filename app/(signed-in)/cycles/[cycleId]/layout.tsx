import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { type CycleLink, CycleNav } from "#components/shell/cycle-nav";
import { Page, PageTitle } from "#components/ui/page";
import { SampleBadge } from "#components/ui/sample-badge";
import { can } from "#lib/core/access/permissions";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { CV_ACTIONS } from "../../../server/cv-actions.ts";
import { loadPage, type PageProps, parseUrlId, requireActor } from "../../../server/session.ts";

export default async function CycleLayout({
  params,
  children,
}: Pick<PageProps<"cycleId">, "params"> & { children: ReactNode }): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const { name, sample, roles } = await loadPage((actor) => getCycle(actor, cycleId));
  const t = await getTranslations();
  const actor = await requireActor();
  const hasScreenedRole = roles.some(({ screened }) => screened);
  const links: CycleLink[] = [
    { href: `/cycles/${cycleId}`, label: t("list.applicants"), isPrimary: true },
    { href: `/cycles/${cycleId}/progress`, label: t("report.title"), isPrimary: true },
    { href: `/cycles/${cycleId}/rounds`, label: t("roundSetup.title"), isPrimary: true },
    { href: `/cycles/${cycleId}/screening`, label: t("screening.title"), isPrimary: hasScreenedRole },
    { href: `/cycles/${cycleId}/labels`, label: t("labels.title") },
  ];
  const canManage = can(actor, "manageCycles");
  if (canManage)
    links.push(
      { href: `/cycles/${cycleId}/talent`, label: t("talent.title") },
      { href: `/cycles/${cycleId}/quality`, label: t("quality.title") },
      { href: `/cycles/${cycleId}/impact`, label: t("cycles.impact") },
      { href: `/cycles/${cycleId}/data`, label: t("cycles.data") },
    );
  return (
    <Page>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <PageTitle>
          {name} {sample && <SampleBadge />}
        </PageTitle>
        <CycleNav cycleId={cycleId} name={name} links={links} cvActions={canManage ? CV_ACTIONS : undefined} />
      </div>
      {children}
    </Page>
  );
}
