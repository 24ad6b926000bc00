import Link from "next/link";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { KitBuilder } from "#components/kit/kit-builder";
import { Page, PageTitle } from "#components/ui/page";
import { filterSchema } from "#lib/core/applicants/filter";
import { getKit } from "#lib/features/kits/get-kit";
import { saveKitAction } from "../../../../actions/review.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlQuery } from "../../../../server/session.ts";

export default async function KitPage({ params, searchParams }: PageProps<"applicantId">): Promise<ReactNode> {
  const applicantId = parseUrlId((await params).applicantId);
  const { round } = parseUrlQuery(filterSchema, await searchParams);
  const kit = await loadPage((actor) => getKit(actor, applicantId, { round }));
  const { code, name, role } = kit.applicant;
  const t = await getTranslations("kit");
  return (
    <Page>
      <Link
        href={`/applicants/${applicantId}?round=${kit.readingRound}`}
        className="inline-block py-0.5 text-sm text-soft hover:underline"
      >
        ← {t("back")}
      </Link>
      <PageTitle hint={`${kit.round.name[await getLocale()]} · ${role}`}>
        {t("title")} · {code} {name}
      </PageTitle>
      <KitBuilder kit={kit} saveKit={saveKitAction} />
    </Page>
  );
}
