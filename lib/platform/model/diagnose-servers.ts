import { createTranslator } from "use-intl/core";
import type { Language } from "#engines/essay/language";
import { type Diagnosis, type DiagnosticCheck, diagnoseEmbeddings, diagnoseServer } from "#engines/model/diagnose";
import { messages } from "#lib/platform/i18n/messages";
import { readSettings } from "#lib/platform/settings/settings";
import { connectModel } from "./connect-model.ts";

export interface ServerReport extends Diagnosis {
  checks: (DiagnosticCheck & { message: string; fix?: string })[];
}

const TIMEOUT_MS = 5 * 60_000;

const CONTEXT_FIXES = {
  vllm: "--max-model-len 32768",
  llamacpp: "-c 16384 -np 1",
  other: "OLLAMA_CONTEXT_LENGTH=16384",
};
const FIXES: Partial<Record<DiagnosticCheck["finding"], Partial<Record<Diagnosis["server"], string>>>> = {
  "schema-ignored": { vllm: "--reasoning-parser openai_gptoss", llamacpp: "--jinja" },
  "context-small": CONTEXT_FIXES,
  "context-cut": CONTEXT_FIXES,
  "cache-misses": { vllm: "--enable-prefix-caching", llamacpp: "--cache-prompt" },
  "cache-unreported": { vllm: "--enable-prompt-tokens-details" },
  "whitespace-unlimited": { vllm: "--structured-outputs-config.backend xgrammar" },
};
/** vLLM does not start with this flag unless the model has sliding-window layers, as GPT-OSS does. */
const RETENTION_FLAG = "--prefix-cache-retention-interval 128";

function getFix({ finding }: DiagnosticCheck, { server, isGptOss }: Diagnosis): string | undefined {
  const fix = FIXES[finding]?.[server];
  return finding === "cache-misses" && server === "vllm" && isGptOss ? `${fix} ${RETENTION_FLAG}` : fix;
}

/** Returns each configured server's checks, with a message in `locale` and the server flag that fixes a failure. */
export async function diagnoseServers(locale: Language): Promise<ServerReport[]> {
  const model = connectModel(readSettings(), { outageTimeoutMs: 0, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const t = createTranslator({ locale, messages: messages[locale], namespace: "status.finding" });
  const diagnoses: Diagnosis[] = [];
  for (const server of [model?.server, model?.criteria]) if (server) diagnoses.push(...(await diagnoseServer(server)));
  if (model?.embedding) diagnoses.push(...(await diagnoseEmbeddings(model.embedding)));
  return diagnoses.map((diagnosis) => ({
    ...diagnosis,
    checks: diagnosis.checks.map((check) => ({
      ...check,
      message: t(check.finding, { value: check.value ?? "" }),
      fix: getFix(check, diagnosis),
    })),
  }));
}
