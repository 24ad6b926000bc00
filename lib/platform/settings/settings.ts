import { resolve } from "node:path";
import { z } from "zod";
import { EFFORTS } from "#engines/model/efforts";
import { UserError } from "#lib/platform/errors/user-error";
import { temperaturesSchema } from "./temperatures-schema.ts";

const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http(s) address, such as http://127.0.0.1:8000/v1" });
// Requires HTTPS except on loopback: anyone who could alter the provider's responses could sign in as any user.
const issuerUrl = z
  .url({ error: "must be an address, such as https://login.example.com" })
  .regex(/^(?:https:\/\/|http:\/\/(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?(?:\/|$))/, "must start with https://");
const httpUrls = z
  .string()
  .transform((urls) => urls.split(",").flatMap((url) => url.trim() || []))
  .pipe(z.array(httpUrl))
  .default([]);
const positiveInteger = z.coerce.number().int().positive();

const schema = z.object({
  LLM_BASE_URL: httpUrls,
  LLM_API_KEY: z.string().optional(),
  LLM_MODEL: z.string().optional(),
  LLM_CRITERIA_MODEL: z.string().optional(),
  LLM_CRITERIA_BASE_URL: httpUrls,
  LLM_EMBEDDING_MODEL: z.string().optional(),
  LLM_EMBEDDING_BASE_URL: httpUrls,
  LLM_ITEMS_PER_CALL: z
    .union([z.literal("all").transform(() => Infinity), positiveInteger], {
      error: 'must be "all" or a whole number from 1',
    })
    .default(Infinity),
  LLM_CONCURRENCY: positiveInteger.default(1024),
  LLM_REASONING_EFFORT: z.enum(EFFORTS).optional(),
  LLM_TEMPERATURE: temperaturesSchema.optional(),
  LLM_TOKEN_BUDGET: positiveInteger.default(100_000),
  DATABASE_URL: z.url({ protocol: /^postgres(?:ql)?$/, error: "must start with postgres://" }).optional(),
  MITJUL_DATA_DIR: z
    .string()
    .default(".data")
    .transform((directory) => resolve(/* turbopackIgnore: true */ directory)),
  HOST: z.string().default("127.0.0.1"),
  PORT: positiveInteger.max(65_535).default(3000),
  PUBLIC_URL: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: httpUrl.optional(),
  METRICS_TOKEN: z.string().optional(),
  OIDC_ISSUER: issuerUrl.optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_TRUST_EMAIL: z.stringbool({ error: 'must be "true" or "false"' }).default(false),
});
export type Settings = z.infer<typeof schema>;
export const SETTING_NAMES = Object.keys(schema.shape);

const OIDC_SETTINGS = ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"] as const;
const refinedSchema = schema.superRefine((settings, context) => {
  const provided = OIDC_SETTINGS.find((name) => settings[name]);
  const missing = OIDC_SETTINGS.find((name) => !settings[name]);
  if (provided && missing)
    context.addIssue({ code: "custom", path: [missing], message: `must be set when ${provided} is` });
});

/** Parses `environment`, treating an empty variable as unset. Throws `badSetting`, naming the first invalid one. */
export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  const parsed = refinedSchema.safeParse(
    Object.fromEntries(SETTING_NAMES.map((name) => [name, environment[name] || undefined])),
  );
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new UserError("badSetting", { name: String(issue?.path[0]), problem: issue?.message ?? "" });
}

export function getPublicUrl({ PUBLIC_URL, HOST, PORT }: Settings): string {
  const host = ["0.0.0.0", "::"].includes(HOST) ? "127.0.0.1" : HOST;
  return new URL(PUBLIC_URL ?? `http://${host.includes(":") ? `[${host}]` : host}:${PORT}`).origin;
}
