import type { ErrorValues } from "#lib/platform/errors/user-error";
import type { Messages } from "#lib/platform/i18n/messages";

/** Something that an admin should know about a table. Unlike a `Problem`, it does not block the import. */
export interface IntakeNotice {
  code: keyof Messages["intake"]["notices"];
  values?: ErrorValues;
}
