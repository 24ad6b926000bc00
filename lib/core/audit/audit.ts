import type { Actor } from "#lib/core/access/permissions";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import type { AuditAction, AuditSubject } from "./event-types.ts";

/** The author of an event: a user, the CLI, or a background task that a user configured. */
export type AuditPrincipal = Pick<Actor, "id" | "key"> | { id?: string; via: "cli" | "system" };

export interface AuditScope {
  cycleId?: string;
  applicantId?: string;
  /** No personal data, because audit events are not erased. */
  detail?: Record<string, string | number | boolean | null | undefined>;
}

const DEDUPLICATION_WINDOW_MS = 10 * 60_000;

export function buildAuditRow(
  principal: AuditPrincipal,
  action: AuditAction,
  subject: AuditSubject,
  { cycleId, applicantId, detail = {} }: AuditScope = {},
): Prisma.AuditEventCreateManyInput {
  const channel =
    "via" in principal ? { via: principal.via } : { via: principal.key?.via ?? "page", keyId: principal.key?.id };
  return { actorId: principal.id, ...channel, action, subject, cycleId, applicantId, detail };
}

/** Returns the event's id. Pass the transaction that makes the change as `tx`, if there is one. */
export async function writeAuditEvent(
  principal: AuditPrincipal,
  action: AuditAction,
  subject: AuditSubject,
  scope?: AuditScope,
  tx: Prisma.TransactionClient = db,
): Promise<number> {
  const { id } = await tx.auditEvent.create({
    data: buildAuditRow(principal, action, subject, scope),
    select: { id: true },
  });
  return Number(id);
}

/** Runs `writes` and writes a `changed` event in one transaction. */
export async function writeAuditedChange(
  principal: AuditPrincipal,
  subject: AuditSubject,
  scope: AuditScope,
  ...writes: Prisma.PrismaPromise<unknown>[]
): Promise<void> {
  await db.$transaction([
    ...writes,
    db.auditEvent.create({ data: buildAuditRow(principal, "changed", subject, scope) }),
  ]);
}

/** Only reads and draft saves may be merged. Every other change needs its own event. */
type RepeatableEvent =
  | [AuditPrincipal, Extract<AuditAction, "viewed" | "unmasked" | "prefetched">, AuditSubject, AuditScope]
  | [AuditPrincipal, "changed", "scorecard", AuditScope & { detail: { submitted: false } }];

/** Writes the event unless an equal one is newer than `DEDUPLICATION_WINDOW_MS`. For polling and autosave. */
export async function writeDeduplicatedAuditEvent(
  ...[principal, action, subject, scope]: RepeatableEvent
): Promise<void> {
  const { detail, applicantId = null, ...columns } = buildAuditRow(principal, action, subject, scope);
  const at = { gt: new Date(Date.now() - DEDUPLICATION_WINDOW_MS) };
  const where = { ...columns, applicantId, detail: { equals: detail }, at };
  if (!(await db.auditEvent.findFirst({ where, select: { id: true } })))
    await writeAuditEvent(principal, action, subject, scope);
}

/** Writes a copy of `row` for each of `applicantIds`, in one statement. */
export async function writeAuditEventPerApplicant(
  tx: Prisma.TransactionClient,
  applicantIds: string[],
  row: Prisma.AuditEventCreateManyInput,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "AuditEvent" ("actorId", via, "keyId", action, subject, "cycleId", "applicantId", detail)
    SELECT "actorId", via, "keyId", action, subject, "cycleId", applicant, detail
    FROM jsonb_populate_record(NULL::"AuditEvent", ${JSON.stringify(row)}::jsonb), unnest(${applicantIds}::uuid[]) applicant`;
}
