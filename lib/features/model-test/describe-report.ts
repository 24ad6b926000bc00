// The Status page and `mitjul test-model` both print this description.
import { createTranslator } from "use-intl/core";
import type { Language } from "#engines/essay/language";
import { messages } from "#lib/platform/i18n/messages";
import { countFailures, estimateCycleHours, type ModelTestReport } from "./report.ts";

const METRIC_NAMES = ["firstPass", "verifier", "questions", "reasoning", "cache", "duration"] as const;

export interface ReportDescription {
  /** The model, servers and settings that produced every metric. */
  source: string;
  warnings: string[];
  metrics: { name: (typeof METRIC_NAMES)[number]; label: string; value: string; detail: string }[];
}

export function describeReport(report: ModelTestReport, cycleSize: number, locale: Language): ReportDescription {
  const t = createTranslator({ locale, messages: messages[locale], namespace: "modelTest.report" });
  const { claims, questions, samples } = report;
  const { applicantCount, reasoningTokens, cachedTokens, promptTokens } = samples;
  const formatPercent = ([count, total]: [number, number]): string =>
    total ? (count / total).toLocaleString(locale, { style: "percent", maximumFractionDigits: 1 }) : "–";
  const formatCount = ([count, total]: [number, number]): string => t("count", { count, total });
  const computeMean = (total: number): number => Math.round(total / applicantCount);
  const firstPass: [number, number] = [samples.firstPass[0], samples.firstPass[1] - samples.failure[0]];
  const hours = estimateCycleHours(report, cycleSize);
  const usage = t("usage", {
    callCount: Math.round((10 * samples.callCount) / applicantCount) / 10,
    promptTokens: computeMean(promptTokens),
    outputTokens: computeMean(samples.outputTokens),
  });

  const texts: Record<(typeof METRIC_NAMES)[number], [value: string, detail: string]> = {
    firstPass: [
      formatPercent(firstPass),
      t("firstPass.detail", {
        passed: formatCount(firstPass),
        applicantCount,
        fallbackCount: samples.fallback[0],
        failedCount: samples.failure[0],
      }),
    ],
    verifier: [
      formatPercent(claims.caughtByVerifier),
      t("verifier.detail", {
        caught: formatCount(claims.caughtByVerifier),
        withCode: formatCount(claims.caughtByVerifierOrCode),
        rejected: formatCount(claims.rejectedByVerifier),
      }),
    ],
    questions: [
      formatPercent(questions.stopped),
      t("questions.detail", {
        stopped: formatCount(questions.stopped),
        byModel: formatCount(questions.stoppedByModel),
        wronglyStopped: formatCount(questions.wronglyStopped),
      }),
    ],
    reasoning: reasoningTokens
      ? [
          t("reasoning.value", { count: Math.round(reasoningTokens.total / samples.callCount) }),
          `${t("reasoning.detail", { perApplicant: computeMean(reasoningTokens.total), max: reasoningTokens.maxPerCall })} ${usage}`,
        ]
      : [t("unreported"), usage],
    cache:
      cachedTokens === null
        ? [t("unreported"), t("cache.unreported")]
        : [formatPercent([cachedTokens, promptTokens]), t("cache.detail", { cachedTokens, promptTokens })],
    duration:
      hours === null
        ? ["–", t("duration.unknown")]
        : [
            hours < 1
              ? t("duration.minutes", { minutes: Math.ceil(hours * 60) })
              : t("duration.hours", { hours: Math.round(hours * 10) / 10 }),
            t("duration.detail", {
              applicantCount,
              cycleSize,
              seconds: Math.round(samples.seconds * 10) / 10,
              characterCount: Math.round(samples.meanCharacterCount),
            }),
          ],
  };
  const usableReplyCounts = {
    firstPass: firstPass[1],
    verifier: claims.caughtByVerifier[1] + claims.rejectedByVerifier[1],
    questions: questions.stoppedByModel[1],
  };
  for (const name of ["firstPass", "verifier", "questions"] as const)
    if (!usableReplyCounts[name]) texts[name] = ["–", t("unmeasured")];
  const servers = report.servers.map(({ url, software }) => (software ? `${url} (${software})` : url)).join(", ");
  const failureCount = countFailures(report);
  return {
    source: t("source", { model: report.model, servers, effort: report.effort, prompts: report.promptsVersion }),
    warnings: [failureCount > 0 && t("failures", { count: failureCount }), samples.hadOutage && t("outage")].filter(
      (warning) => warning !== false,
    ),
    metrics: METRIC_NAMES.map((name) => ({
      name,
      label: t(`${name}.label`, { cycleSize }),
      value: texts[name][0],
      detail: texts[name][1],
    })),
  };
}
