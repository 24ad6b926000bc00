import type { Call } from "#engines/model/journal";
import { getOutcome, groupPartsByField, isModelWritten } from "#engines/result/part";
import type { Result } from "#engines/result/result";

/** Accumulates a batch's calls, tokens and share of model-written parts. */
export class UsageSummary {
  readonly failedIds: string[] = [];
  #applicantCount = 0;
  readonly #usage = {
    callCount: 0,
    promptTokens: 0,
    outputTokens: 0,
    cachedTokens: null as number | null,
    reasoningTokens: 0,
  };
  readonly #stages = new Map<string, { modelPartCount: number; partCount: number }>();

  addCall({ promptTokens, cachedTokens, outputTokens, reasoningTokens }: Call): void {
    this.#usage.callCount++;
    this.#usage.promptTokens += promptTokens;
    this.#usage.outputTokens += outputTokens;
    this.#usage.reasoningTokens += reasoningTokens ?? 0;
    if (cachedTokens !== null) this.#usage.cachedTokens = (this.#usage.cachedTokens ?? 0) + cachedTokens;
  }

  addApplicant(id: string, result?: Result): void {
    this.#applicantCount++;
    if (!result || getOutcome(result) === "failed") this.failedIds.push(id);
    for (const [stage, parts] of Object.entries(result ? groupPartsByField(result) : {})) {
      const { modelPartCount, partCount } = this.#stages.get(stage) ?? { modelPartCount: 0, partCount: 0 };
      const modelParts = parts.filter(isModelWritten);
      this.#stages.set(stage, {
        modelPartCount: modelPartCount + modelParts.length,
        partCount: partCount + parts.length,
      });
    }
  }

  format(): string {
    const { callCount, promptTokens, outputTokens, cachedTokens, reasoningTokens } = this.#usage;
    const formatAverage = (total: number): string =>
      (total / this.#applicantCount).toLocaleString("en", { maximumFractionDigits: 1 });
    const stages = Array.from(
      this.#stages,
      ([stage, { modelPartCount, partCount }]) => `${stage} ${modelPartCount}/${partCount}`,
    );
    const cache = cachedTokens === null ? "cache hits not reported" : `${formatAverage(cachedTokens)} cached`;
    const reasoning = reasoningTokens ? ` (${formatAverage(reasoningTokens)} of reasoning)` : "";
    const cost = callCount
      ? `For each applicant: ${formatAverage(callCount)} new calls, ${formatAverage(promptTokens)} prompt tokens (${cache}), ${formatAverage(outputTokens)} output tokens${reasoning}.`
      : "No new calls: the journal had every reply.";
    return `${cost}\nParts written by the model: ${stages.join(", ")}.`;
  }
}
