import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ImportScreen } from "#components/import/import-screen";
import { Page, PageTitle } from "#components/ui/page";
import { authorize } from "#lib/core/access/permissions";
import { abandonTableAction, importTableAction, previewTableAction } from "../../../actions/imports.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlIds } from "../../../server/session.ts";

export default async function ImportPage({ params, searchParams }: PageProps<"uploadId">): Promise<ReactNode> {
  await loadPage(async (actor) => authorize(actor, "manageCycles"));
  const [{ uploadId }, { cycle, name = "" }] = await Promise.all([params, searchParams]);
  const t = await getTranslations("import");
  return (
    <Page>
      <PageTitle hint={t("hint")}>{t("title")}</PageTitle>
      <ImportScreen
        uploadId={parseUrlId(uploadId)}
        cycleId={parseUrlIds(cycle)[0]}
        name={String(name)}
        actions={{ previewTable: previewTableAction, importTable: importTableAction, abandonTable: abandonTableAction }}
      />
    </Page>
  );
}
