import { z } from "zod";
import { UserError } from "#lib/platform/errors/user-error";

export const MAX_BODY_MEGABYTES = 32;

/**
 * Throws `invalidField` with the first issue's path, such as `applicants[3].id`, or `inputName` if the path is empty.
 */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown, inputName: string): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  throw new UserError("invalidField", { field: z.core.toDotPath(path) || inputName, problem: issue.message });
}

/** Returns `{}` for an empty body. Throws `invalidJson` for invalid JSON or UTF-8. The route limits the body's size. */
export async function readJson(request: Request): Promise<unknown> {
  const bytes = await request.bytes();
  try {
    return bytes.length ? JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) : {};
  } catch {
    throw new UserError("invalidJson");
  }
}
