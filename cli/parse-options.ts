import type { z } from "zod";
import { UserError } from "#lib/platform/errors/user-error";

/** Parses `input` with `schema`. Throws `badSetting`, naming the first invalid flag. */
export function parseOptions<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new UserError("badSetting", { name: `--${String(issue?.path[0])}`, problem: issue?.message ?? "" });
}
