import { getLocale, getTranslations } from "next-intl/server";
import { type ReactNode, Suspense } from "react";
import { ModelTest } from "#components/status/model-test";
import { ServerChecks } from "#components/status/server-checks";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import { getModelTest } from "#lib/features/model-test/control-model-test";
import { getServerReports, getWorkload } from "#lib/features/runs/get-status";
import { controlModelTestAction } from "../../../actions/model-test.ts";
import { loadPage } from "../../../server/session.ts";

async function ServerStatus(): Promise<ReactNode> {
  const locale = await getLocale();
  return <ServerChecks reports={await loadPage((actor) => getServerReports(actor, locale))} />;
}

export default async function StatusPage(): Promise<ReactNode> {
  const [workload, modelTest] = await loadPage((actor) => Promise.all([getWorkload(actor), getModelTest(actor)]));
  const tModelTest = await getTranslations("modelTest");
  const t = await getTranslations("status");
  return (
    <>
      <Card title={t("servers")} hint={t("serversHint")}>
        <Suspense
          fallback={<output className="block text-sm text-soft motion-safe:animate-pulse">{t("testing")}</output>}
        >
          <ServerStatus />
        </Suspense>
      </Card>
      <Card title={tModelTest("title")} hint={tModelTest("hint")}>
        <ModelTest initialState={modelTest} controlModelTest={controlModelTestAction} />
      </Card>
      <Card title={t("workers")}>
        {workload.workers ? (
          <p className="text-sm">{t("workload", workload)}</p>
        ) : (
          <Notice tone="danger" title={t("noWorker")} />
        )}
      </Card>
    </>
  );
}
