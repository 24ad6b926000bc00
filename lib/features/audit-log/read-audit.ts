import { z } from "zod";
import { daySchema, getEndOfDayMs, getStartOfDayMs } from "#lib/core/applicants/days";
import { toOptionalParam } from "#lib/core/applicants/filter";
import { AUDIT_ACTIONS, type AuditAction, type AuditSubject } from "#lib/core/audit/event-types";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { createUserTextSchema } from "#lib/platform/db/text";

export const auditFilterSchema = z.object({
  action: toOptionalParam(z.enum(AUDIT_ACTIONS)),
  actor: toOptionalParam(z.uuid()),
  cycle: toOptionalParam(z.uuid()),
  /** The employer's id or, for an erased applicant, the internal id on the receipt. */
  applicant: toOptionalParam(createUserTextSchema(64).trim().min(1)),
  from: toOptionalParam(daySchema),
  to: toOptionalParam(daySchema),
  before: toOptionalParam(z.coerce.number().int().positive()),
});
export type AuditFilter = z.infer<typeof auditFilterSchema>;

export interface AuditEntry {
  id: number;
  at: Date;
  actorId: string | null;
  actor: string | null;
  via: "page" | "api" | "mcp" | "cli" | "system";
  keyId: string | null;
  action: AuditAction;
  subject: AuditSubject;
  cycleId: string | null;
  /** Names are joined at read time, so they are null after an erasure. */
  cycle: string | null;
  applicantId: string | null;
  applicant: string | null;
  detail: Record<string, unknown>;
}

export async function buildAuditEventFilter(
  { action, actor, cycle, applicant, from, to, before }: AuditFilter,
  timeZone: string | undefined,
): Promise<Prisma.AuditEventWhereInput> {
  const applicantsWithCode = applicant
    ? await db.applicant.findMany({ where: { externalId: applicant }, select: { id: true } })
    : [];
  const ids = [
    ...applicantsWithCode.map(({ id }) => id),
    ...(z.uuid().safeParse(applicant).success ? [applicant as string] : []),
  ];
  return {
    action,
    actorId: actor,
    cycleId: cycle,
    applicantId: applicant ? { in: ids } : undefined,
    at: { gte: from && new Date(getStartOfDayMs(from, timeZone)), lte: to && new Date(getEndOfDayMs(to, timeZone)) },
    id: { lt: before },
  };
}

export async function readAuditEntries(where: Prisma.AuditEventWhereInput, take: number): Promise<AuditEntry[]> {
  const events = await db.auditEvent.findMany({ where, orderBy: { id: "desc" }, take });
  const buildIdFilter = (field: "actorId" | "cycleId" | "applicantId"): { id: { in: string[] } } => ({
    id: { in: [...new Set(events.flatMap((event) => event[field] ?? []))] },
  });
  const [people, cycles, applicants] = await Promise.all([
    db.user.findMany({ where: buildIdFilter("actorId"), select: { id: true, name: true } }),
    db.cycle.findMany({ where: buildIdFilter("cycleId"), select: { id: true, name: true } }),
    db.applicant.findMany({ where: buildIdFilter("applicantId"), select: { id: true, externalId: true } }),
  ]);
  const names = new Map([...people, ...cycles].map(({ id, name }) => [id, name]));
  for (const { id, externalId } of applicants) names.set(id, externalId);
  const getName = (id: string | null): string | null => names.get(id ?? "") ?? null;
  return events.map(
    (event) =>
      ({
        ...event,
        id: Number(event.id),
        actor: getName(event.actorId),
        cycle: getName(event.cycleId),
        applicant: getName(event.applicantId),
      }) as AuditEntry,
  );
}
