import type { Language } from "#engines/essay/language";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { type DescribedEntry, describeEntries } from "./describe-entries.ts";
import { type AuditFilter, buildAuditEventFilter, readAuditEntries } from "./read-audit.ts";

const PAGE_SIZE = 100;

/** Returns a page of entries, newest first. Pass `older` as `filter.before` for the next page. */
export async function listAudit(
  actor: Actor | undefined,
  filter: AuditFilter,
  locale: Language = "en",
): Promise<{ entries: DescribedEntry[]; older?: number }> {
  authorize(actor, "audit");
  const entries = await readAuditEntries(await buildAuditEventFilter(filter, actor.timeZone), PAGE_SIZE + 1);
  return {
    entries: await describeEntries(entries.slice(0, PAGE_SIZE), locale, actor.timeZone),
    older: entries[PAGE_SIZE] && entries[PAGE_SIZE - 1]?.id,
  };
}
