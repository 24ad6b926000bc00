"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { fetchJson } from "#components/hooks/http-client";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Meter } from "#components/ui/meter";
import { Notice } from "#components/ui/notice";
import type { ModelTestState } from "#lib/features/model-test/control-model-test";
import { MODEL_TEST_PHASES } from "#lib/features/model-test/report";
import { ModelTestReportView } from "./model-test-report.tsx";

const QUERY_KEY = ["model-test"];
const ACTIVE_POLL_INTERVAL_MS = 1000;
/** An idle page polls too, to notice a test that another admin starts. */
const IDLE_POLL_INTERVAL_MS = 5000;

interface Props {
  initialState: ModelTestState;
  controlModelTest: ServerAction<"start" | "cancel">;
}

export function ModelTest({ initialState, controlModelTest }: Props): ReactNode {
  const t = useTranslations();
  const { data, isError, isFetchedAfterMount } = useQuery({
    queryKey: QUERY_KEY,
    queryFn: () => fetchJson<ModelTestState>("/api/model-test"),
    refetchInterval: ({ state }) => (state.data?.active ? ACTIVE_POLL_INTERVAL_MS : IDLE_POLL_INTERVAL_MS),
    refetchOnMount: "always",
    retry: 1,
  });
  const { mutate, isPending, error } = useActionMutation(controlModelTest, { invalidates: QUERY_KEY });
  const { hasModel, active, problem, report } = (isFetchedAfterMount && data) || initialState;
  return (
    <>
      {active && <TestProgress {...active} />}
      {!active && problem && <Notice tone="danger" title={t(`modelTest.problem.${problem}`)} />}
      {!active && !hasModel && <Notice title={t("modelTest.noModel")} />}
      {error && <Notice tone="danger" title={error} />}
      {isError && <Notice tone="warn" title={t("errors.offline")} />}
      {(active || hasModel) && (
        <Button
          variant={active || report ? "outline" : "primary"}
          busy={isPending}
          onClick={() => mutate(active ? "cancel" : "start")}
        >
          {t(active ? "modelTest.cancel" : report ? "modelTest.restart" : "modelTest.start")}
        </Button>
      )}
      {report && <ModelTestReportView report={report} />}
    </>
  );
}

function TestProgress({ progress, workerProblem }: NonNullable<ModelTestState["active"]>): ReactNode {
  const t = useTranslations("modelTest");
  if (workerProblem) return <Notice tone="warn" title={t(`problem.${workerProblem}`)} />;
  const { phase, done, total } = progress ?? { phase: MODEL_TEST_PHASES[0], done: 0, total: 0 };
  const step = t("step", { number: MODEL_TEST_PHASES.indexOf(phase) + 1, count: MODEL_TEST_PHASES.length });
  return (
    <div className="space-y-2 text-sm">
      <p className="flex flex-wrap justify-between gap-x-3">
        <output className="font-medium">{progress ? `${step} · ${t(`phases.${phase}`)}` : t("starting")}</output>
        {progress && <span className="text-soft tabular-nums">{t("progress", { done, total })}</span>}
      </p>
      <Meter label={t("title")} value={done} max={total} />
      <p className="text-soft">{t("runningHint")}</p>
    </div>
  );
}
