import Link from "next/link";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { EraseButton } from "#components/erasure/erase-button";
import { ActionButton } from "#components/forms/action-button";
import { NavLinks } from "#components/ui/nav-links";
import { Page, PageTitle } from "#components/ui/page";
import { can } from "#lib/core/access/permissions";
import { getRecordHeading } from "#lib/features/appeals/get-record";
import { eraseApplicantAction, setOptOutAction } from "../../../../actions/erasure.ts";
import { loadPage, type PageProps, parseUrlId, requireActor } from "../../../../server/session.ts";

export default async function RecordLayout({
  params,
  children,
}: Pick<PageProps<"applicantId">, "params"> & { children: ReactNode }): Promise<ReactNode> {
  const id = parseUrlId((await params).applicantId);
  const { externalId, name, cycleId, optedOut } = await loadPage((actor) => getRecordHeading(actor, id));
  const t = await getTranslations();
  const links = (["appeal", "calls"] as const).map((tab) => ({
    href: `/applicants/${id}/${tab}`,
    label: t(`${tab}.title`),
  }));
  return (
    <Page>
      <div className="space-y-3 print:hidden">
        <Link
          href={`/applicants/${id}`}
          prefetch={false}
          className="inline-block py-0.5 text-sm text-soft hover:underline"
        >
          ← {t("kit.back")}
        </Link>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-3">
          <PageTitle>
            {externalId} {name}
          </PageTitle>
          <span className="mr-auto" />
          <NavLinks label={t("appeal.record")} links={links} />
          {can(await requireActor(), "erase") && (
            <>
              <ActionButton action={setOptOutAction} input={{ cycleId, codes: [externalId], optedOut: !optedOut }}>
                {t(optedOut ? "optOut.undo" : "optOut.add")}
              </ActionButton>
              <EraseButton kind="applicant" id={id} name={externalId} eraseRecord={eraseApplicantAction} />
            </>
          )}
        </div>
      </div>
      {children}
    </Page>
  );
}
