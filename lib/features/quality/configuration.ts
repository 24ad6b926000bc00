import { readFile } from "node:fs/promises";
import { parse } from "node:path";
import { z } from "zod";
import type { Model } from "#engines/model/batch-completer";
import type { ServerSettings } from "#engines/model/server";
import { UserError } from "#lib/platform/errors/user-error";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";
import { READING_PROMPTS } from "#prompts/all";
import { listSlots, type Prompt } from "#prompts/prompt";

/** The model settings for one experiment arm or for the judge. */
export interface Configuration {
  name: string;
  model: Model;
  verify: boolean;
}

const OVERRIDABLE_SETTINGS = [
  "LLM_BASE_URL",
  "LLM_API_KEY",
  "LLM_MODEL",
  "LLM_ITEMS_PER_CALL",
  "LLM_REASONING_EFFORT",
  "LLM_TEMPERATURE",
  "LLM_TOKEN_BUDGET",
  "LLM_CONCURRENCY",
] as const;

const fileSchema = z.strictObject({
  settings: z
    .partialRecord(z.enum(OVERRIDABLE_SETTINGS), z.union([z.string(), z.number()]).transform(String))
    .default({}),
  prompts: z.partialRecord(z.enum(READING_PROMPTS.map(({ stage }) => stage)), z.string().min(1)).default({}),
  verify: z.boolean().default(true),
});

/**
 * Applies the overrides in the JSON file at `path`, if any, to the current settings. Throws `badConfiguration` if the
 * file is invalid or no model server is set.
 */
export async function readConfiguration(
  path: string | undefined,
  outageOptions: Pick<ServerSettings, "outageTimeoutMs" | "onOutage">,
): Promise<Configuration> {
  const name = path ? parse(path).name : "current";
  const createError = (problem: string): UserError => new UserError("badConfiguration", { name, problem });
  const text = path ? new TextDecoder().decode(await readFile(path)) : "{}";
  const json = await Promise.try(JSON.parse, text).catch((error: Error) => Promise.reject(createError(error.message)));
  const parsed = fileSchema.safeParse(json);
  if (!parsed.success) throw createError(z.prettifyError(parsed.error));
  const { settings, prompts, verify } = parsed.data;

  const promptOverrides: Record<string, Prompt> = {};
  for (const prompt of READING_PROMPTS) {
    const task = prompts[prompt.stage];
    if (!task) continue;
    const [unknownSlot] = listSlots(task).difference(listSlots(prompt.template));
    if (unknownSlot) throw createError(`the ${prompt.stage} prompt has no ${unknownSlot}`);
    promptOverrides[prompt.stage] = prompt.withTemplate(task);
  }
  // If the file sets another server, the current server's API key must not be sent to it.
  const inherited = settings.LLM_BASE_URL ? { LLM_API_KEY: "", LLM_MODEL: "" } : {};
  const model = connectModel(readSettings({ ...process.env, ...inherited, ...settings }), outageOptions);
  if (!model) throw createError("it names no model server. Set LLM_BASE_URL");
  return { name, model: { ...model, promptOverrides }, verify };
}
