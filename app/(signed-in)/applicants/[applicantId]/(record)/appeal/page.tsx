import { Download } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AppealSheet } from "#components/appeal/appeal-sheet";
import { getButtonStyle } from "#components/ui/button";
import { PrintButton } from "#components/ui/print-button";
import { getAppeal } from "#lib/features/appeals/get-appeal";
import { loadPage, type PageProps, parseUrlId } from "../../../../../server/session.ts";

export default async function AppealPage({ params }: PageProps<"applicantId">): Promise<ReactNode> {
  const id = parseUrlId((await params).applicantId);
  const [locale, t] = await Promise.all([getLocale(), getTranslations("appeal")]);
  const appeal = await loadPage((actor) => getAppeal(actor, id, locale));
  return (
    <>
      <div className="mx-auto flex max-w-[210mm] items-center gap-2 print:hidden">
        <p className="mr-auto text-sm text-soft">{t("hint")}</p>
        <a href={`/api/applicants/${id}/appeal`} download className={getButtonStyle()}>
          <Download /> JSON
        </a>
        <PrintButton />
      </div>
      <AppealSheet appeal={appeal} />
    </>
  );
}
