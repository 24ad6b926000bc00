import { createTranslator } from "use-intl/core";
import type { Language } from "#engines/essay/language";
import { db } from "#lib/platform/db/client";
import { messages } from "#lib/platform/i18n/messages";
import type { AuditEntry } from "./read-audit.ts";

/** Returns the ids in one `detail` field. A field whose name ends in "Ids" holds a comma-separated list. */
export const splitIds = (value: unknown): string[] =>
  String(value ?? "")
    .split(",")
    .filter(Boolean);

/** A removed webhook has no row, so its origin is read from the event that added it. */
async function loadWebhookOrigins(): Promise<[id: string, origin: string][]> {
  const events = await db.auditEvent.findMany({ where: { cycleId: null, action: "changed", subject: "webhook" } });
  return events
    .map(({ detail }) => Object(detail))
    .flatMap(({ webhookId, added }) => (added ? [[webhookId, added]] : []));
}

/** Returns the current names of the records that `entries` refer to, by id. A deleted record has no entry. */
export async function loadNames(entries: AuditEntry[], locale: Language): Promise<Map<string, string>> {
  const t = createTranslator({ locale, messages: messages[locale] });
  const collectIds = (...fields: string[]): { in: string[] } => ({
    in: [...new Set(entries.flatMap(({ detail }) => fields.flatMap((field) => splitIds(detail[field]))))],
  });
  const companyIds = collectIds("companyId", "companyIds", "mergedCompanyId");
  const keyIds = [...collectIds("keyId").in, ...new Set(entries.flatMap(({ keyId }) => keyId ?? []))];
  const [people, keys, companies, aliases, roles, datasets, origins] = await Promise.all([
    db.user.findMany({ where: { id: collectIds("personId", "personIds", "fromPersonId", "seniorIds") } }),
    db.apiKey.findMany({ where: { id: { in: keyIds } } }),
    db.company.findMany({ where: { id: companyIds } }),
    db.companyAlias.findMany({ where: { mergedCompanyId: companyIds } }),
    db.role.findMany({ where: { id: collectIds("roleId") }, include: { company: true } }),
    db.dataset.findMany({ where: { id: collectIds("datasetId") } }),
    collectIds("webhookId").in.length ? loadWebhookOrigins() : [],
  ]);
  return new Map([
    // The address distinguishes people with the same name.
    ...people.map(({ id, name, email }) => [id, `${name} (${email})`] as const),
    ...[...keys, ...datasets].map(({ id, name }) => [id, name] as const),
    ...companies.map(({ id, name }) => [id, name || t("people.defaultCompany")] as const),
    ...aliases.map(
      ({ mergedCompanyId, name }) => [mergedCompanyId as string, name || t("people.defaultCompany")] as const,
    ),
    ...roles.map(({ id, company, title }) => [id, [company.name, title].filter(Boolean).join(" · ") || "—"] as const),
    ...origins,
  ]);
}
