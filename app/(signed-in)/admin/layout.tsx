import { notFound } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { NavLinks } from "#components/ui/nav-links";
import { Page, PageTitle } from "#components/ui/page";
import { can } from "#lib/core/access/permissions";
import { requireActor } from "../../server/session.ts";

const SECTIONS = ["status", "audit", "keys", "webhooks"] as const;

export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  if (!can(await requireActor(), "operate")) notFound();
  const t = await getTranslations("admin");
  return (
    <Page>
      <div className="flex flex-wrap items-center justify-between gap-3 print:hidden">
        <PageTitle>{t("title")}</PageTitle>
        <NavLinks label={t("title")} links={SECTIONS.map((name) => ({ href: `/admin/${name}`, label: t(name) }))} />
      </div>
      {children}
    </Page>
  );
}
