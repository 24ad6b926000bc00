import { createFormatter, createTranslator } from "use-intl/core";
import type { Language } from "#engines/essay/language";
import { messages } from "#lib/platform/i18n/messages";
import { formatIsoTime, getSystemTimeZone } from "#lib/platform/i18n/time-zone";
import { loadErasableDetails } from "./load-erasable-details.ts";
import { loadNames, splitIds } from "./load-names.ts";
import { loadRoundNames } from "./load-round-names.ts";
import type { AuditEntry } from "./read-audit.ts";

export interface DescribedEntry extends AuditEntry {
  /** The action and its subject, such as "Changed · API key". */
  event: string;
  /** The name of the API key that made the request. */
  key: string | null;
  /** The people, key, webhook, company, role, dataset or round that the event concerns. */
  target: string;
  description: string;
}

/** The `detail` fields that identify an event's target, other than its round. */
const TARGET_FIELDS = ["personId", "personIds", "keyId", "webhookId", "companyId", "roleId", "datasetId"];

/**
 * Adds names and localized text to `entries`. Each `detail` field that has a message under `auditDetail.SUBJECT` gives
 * one phrase, in the catalogue's order.
 */
export async function describeEntries(
  entries: AuditEntry[],
  locale: Language,
  timeZone = getSystemTimeZone(),
): Promise<DescribedEntry[]> {
  const [names, roundNames, erasableDetails] = await Promise.all([
    loadNames(entries, locale),
    loadRoundNames(entries, locale),
    loadErasableDetails(entries),
  ]);
  const catalogue = messages[locale];
  // The keys come from stored rows, so they are not statically typed.
  const t = createTranslator({ locale, messages: catalogue as object as Record<string, string> }) as (
    key: string,
    values?: Record<string, string | number>,
  ) => string;
  const format = createFormatter({ locale, timeZone: "UTC" });
  const formatNames = (ids: unknown): string =>
    splitIds(ids)
      .map((id) => names.get(id) ?? t("audit.deleted"))
      .join(", ");

  function formatValue(field: string, value: unknown): string | number {
    if (typeof value !== "string") return typeof value === "number" ? value : String(value);
    if (/Ids?$/.test(field)) return formatNames(value);
    if (field.endsWith("On")) return format.dateTime(new Date(value), { dateStyle: "medium" });
    if (field === "restoredFrom") return formatIsoTime(new Date(value), timeZone).replace("T", " ");
    if (field === "role" || field === "invitedAs") return t(`people.roles.${value}`);
    if (field === "choice") return t(`choice.${value}`);
    if (field !== "issued") return value;
    return value
      .split(" ")
      .map((scope) => t(`apiKeys.scope.${scope}`))
      .join(", ");
  }

  function listPhrases({ action, subject, detail }: AuditEntry): string[] {
    if (action === "erased" && subject !== "cohorts")
      return Object.entries(catalogue.receipt.counts).flatMap(([field, label]) =>
        detail[field] ? `${label} ${format.number(Number(detail[field]))}` : [],
      );
    // An import or a change of rounds stores a count for every outcome, most of which are zero.
    const hasValue = (field: string): boolean =>
      field in detail && detail[field] !== "" && (!["import", "round"].includes(subject) || detail[field] !== 0);
    return Object.keys(Object(catalogue.auditDetail)[subject] ?? {})
      .filter(hasValue)
      .filter((field) => field !== (detail.amended ? "submitted" : "amended"))
      .map((field) => t(`auditDetail.${subject}.${field}`, { value: formatValue(field, detail[field]) }));
  }

  return entries.map((entry) => {
    const { id, action, subject, keyId } = entry;
    const detail = { ...entry.detail, ...erasableDetails.get(id) };
    const roundName = roundNames.get(id);
    return {
      ...entry,
      event: t(`audit.actions.${action}`) + (action === "signedIn" ? "" : ` · ${t(`audit.subjects.${subject}`)}`),
      key: keyId && formatNames(keyId),
      target: [roundName, ...TARGET_FIELDS.map((field) => formatNames(detail[field]))].filter(Boolean).join(" · "),
      description: listPhrases({ ...entry, detail }).join(" · "),
    };
  });
}
