import { getMessages, getTranslations } from "next-intl/server";
import { ZodError } from "zod";
import { getHttpStatus, toUserError } from "#lib/platform/errors/to-user-error";
import { UserError, withTopicName } from "#lib/platform/errors/user-error";

/** Returns the message for `error` in the request's locale, and its HTTP status. */
export async function translateError(error: unknown): Promise<{ message: string; status: number }> {
  const { code, values } = error instanceof ZodError ? new UserError("invalidInput") : toUserError(error);
  return {
    message: (await getTranslations("errors"))(code, withTopicName(values, await getMessages())),
    status: getHttpStatus(code),
  };
}
