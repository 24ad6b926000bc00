import type { Language } from "#engines/essay/language";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import type { Prisma } from "#lib/platform/db/generated/client";
import { type Column, generateRows } from "#lib/platform/files/column";
import type { Row } from "#lib/platform/files/row";
import { formatIsoTime, getSystemTimeZone } from "#lib/platform/i18n/time-zone";
import { type DescribedEntry, describeEntries } from "./describe-entries.ts";
import { type AuditFilter, buildAuditEventFilter, readAuditEntries } from "./read-audit.ts";

const BATCH_SIZE = 2000;

const buildColumns = (timeZone: string): Column<DescribedEntry>[] => [
  ["id", ({ id }) => id],
  ["at", ({ at }) => formatIsoTime(at, timeZone, "millisecond")],
  ["actor", ({ actor }) => actor],
  ["actorId", ({ actorId }) => actorId],
  ["via", ({ via }) => via],
  ["keyId", ({ keyId }) => keyId],
  ["action", ({ action }) => action],
  ["subject", ({ subject }) => subject],
  ["cycle", ({ cycle }) => cycle],
  ["cycleId", ({ cycleId }) => cycleId],
  ["applicant", ({ applicant }) => applicant],
  ["applicantId", ({ applicantId }) => applicantId],
  ["detail", ({ detail }) => JSON.stringify(detail)],
  ["event", ({ event }) => event],
  ["target", ({ target }) => target],
  ["description", ({ description }) => description],
  ["key", ({ key }) => key],
];

async function* iterateEntries(
  where: Prisma.AuditEventWhereInput,
  locale: Language,
  timeZone: string,
): AsyncGenerator<DescribedEntry> {
  for (let beforeId: number | undefined; ;) {
    const entries = await readAuditEntries({ ...where, id: { lt: beforeId } }, BATCH_SIZE);
    yield* await describeEntries(entries, locale, timeZone);
    if (entries.length < BATCH_SIZE) return;
    beforeId = entries.at(-1)?.id;
  }
}

/** Returns the header row and a row for each event that matches `filter`, newest first. It ignores `filter.before`. */
export async function exportAudit(
  actor: Actor | undefined,
  filter: AuditFilter,
  locale: Language = "en",
): Promise<AsyncIterable<Row>> {
  authorize(actor, "audit");
  const where = await buildAuditEventFilter(filter, actor.timeZone);
  await writeAuditEvent(actor, "exported", "audit", { cycleId: filter.cycle });
  const { timeZone = getSystemTimeZone() } = actor;
  return generateRows(buildColumns(timeZone), iterateEntries(where, locale, timeZone));
}
