import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { CompaniesScreen } from "#components/companies/companies-screen";
import { Page, PageTitle } from "#components/ui/page";
import { listCompanies } from "#lib/features/people/manage-companies";
import {
  addCompanyAction,
  mergeCompaniesAction,
  previewMergeAction,
  removeFormerNameAction,
  renameCompanyAction,
} from "../../../actions/companies.ts";
import { loadPage } from "../../../server/session.ts";

export default async function CompaniesPage(): Promise<ReactNode> {
  const companies = await loadPage(listCompanies);
  const t = await getTranslations("companies");
  return (
    <Page>
      <PageTitle hint={t("hint")}>{t("title")}</PageTitle>
      <CompaniesScreen
        companies={companies}
        actions={{
          addCompany: addCompanyAction,
          renameCompany: renameCompanyAction,
          removeFormerName: removeFormerNameAction,
          previewMerge: previewMergeAction,
          merge: mergeCompaniesAction,
        }}
      />
    </Page>
  );
}
