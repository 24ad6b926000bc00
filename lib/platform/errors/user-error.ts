import { createTranslator } from "use-intl/core";
import { messages } from "#lib/platform/i18n/messages";

const { en } = messages;

export type ErrorCode = keyof typeof en.errors;
export type ErrorValues = Record<string, string | number>;

/** An error that is safe to show to the user. `message` is in English; pages translate `code` with `values`. */
export class UserError extends Error {
  readonly code: ErrorCode;
  readonly values: ErrorValues;

  constructor(code: ErrorCode, values: ErrorValues = {}) {
    super(createTranslator({ locale: "en", messages: en.errors })(code, withTopicName(values, en)));
    this.code = code;
    this.values = values;
  }
}

/** Replaces `values.topic`, a prohibited topic's id, with its translated name. */
export function withTopicName(values: ErrorValues, { topics }: { topics: Record<string, string> }): ErrorValues {
  return "topic" in values ? { ...values, topic: topics[values.topic as string] ?? "" } : values;
}
