import { z } from "zod";
import { getHttpStatus, toUserError } from "#lib/platform/errors/to-user-error";
import type { ErrorCode, UserError } from "#lib/platform/errors/user-error";

export const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }),
});

/** API messages for the error codes whose default message refers to the UI. */
const API_MESSAGE_OVERRIDES: Partial<Record<ErrorCode, (values: UserError["values"]) => string>> = {
  forbidden: () => "This key's scopes do not allow this.",
  changedApplicants: ({ count, ids }) =>
    `whenChanged: Set it to "keep" or "replace". Applicants that differ from what is stored (${count}): ${ids}`,
  importDied: () => "The import stopped, perhaps for lack of memory. Send the request again.",
};

export function describeError(error: unknown): Pick<UserError, "code" | "message" | "values"> {
  const { code, values, message } = toUserError(error);
  return { code, values, message: API_MESSAGE_OVERRIDES[code]?.(values) ?? message };
}

export function createErrorResponse(error: unknown): Response {
  const { code, message, values } = describeError(error);
  const headers = new Headers({ "Cache-Control": "no-store" });
  if (code === "badKey") headers.set("WWW-Authenticate", "Bearer");
  if (values.seconds) headers.set("Retry-After", String(values.seconds));
  if (values.allowed) headers.set("Allow", String(values.allowed));
  return Response.json({ error: { code, message, field: values.field } }, { status: getHttpStatus(code), headers });
}
