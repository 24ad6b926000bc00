import { z } from "zod";
import { createEssayView } from "#engines/essay/essay";
import { revisionSchema } from "#engines/essay/revision";
import type { Criterion } from "#engines/stages/screening/rubric";
import { buildRoleAccessFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { AWAITING_APPROVAL_FILTER, buildGateFilter } from "#lib/core/applicants/screening-filters";
import { writeAuditEvent, writeAuditedChange } from "#lib/core/audit/audit";
import { buildPendingAnalysisFilter, hasModel } from "#lib/features/runs/start-run";
import { listUpToDateTalentIds } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Role } from "#lib/platform/db/generated/client";
import { Gate } from "#lib/platform/db/generated/enums";
import { requireFound } from "#lib/platform/errors/require-found";
import { criteriaSchema, hasSameCriteria } from "./rubric-versions.ts";

export const screeningSettingsSchema = z.object({
  roleId: z.uuid(),
  suggests: z.boolean(),
  seniorIds: z.array(z.string()).max(100),
});
export type ScreeningSettings = z.infer<typeof screeningSettingsSchema>;

export interface RubricVersion {
  version: number;
  origin: "model" | "extract" | "approved";
  isActive: boolean;
  /** True if `criteria` equal the active version's, so that approving them changes nothing. */
  matchesActive: boolean;
  author: string;
  at: Date;
  criteria: Criterion[];
  refused: { text: string; topic: string }[];
  /** The posting's sentences. Sentence number n is at index n - 1. */
  posting: string[];
}

export interface RoleScreening extends ScreeningSettings {
  cycleId: string;
  isEnabled: boolean;
  hasModel: boolean;
  /** Newest first. */
  versions: RubricVersion[];
  /** The recruiters who are eligible as senior reviewers. */
  recruiters: { id: string; name: string }[];
  /** The number of applicants that a screening run for this role would queue. */
  unscreenedCount: number;
  /** The number of applicants whose decision needs a sign-off, screened or not. */
  awaitingApprovalCount: number;
  cases: Record<Gate, number>;
}

export const requireAccessibleRole = async (actor: Actor, id: string): Promise<Role> =>
  requireFound(await db.role.findFirst({ where: { id, ...buildRoleAccessFilter(actor) } }));

export async function getRoleScreening(actor: Actor | undefined, roleId: string): Promise<RoleScreening> {
  authorize(actor, "decide");
  const { cycleId, companyId, rubricId, suggests, seniorIds } = await requireAccessibleRole(actor, roleId);
  const [rubrics, recruiters, unscreenedCount, awaitingApprovalCount, gateCounts] = await Promise.all([
    db.rubric.findMany({
      where: { roleId },
      orderBy: { version: "desc" },
      include: { author: true },
      omit: { calls: true },
    }),
    db.user.findMany({
      where: { role: "recruiter", active: true, companies: { some: { id: companyId } } },
      select: { id: true, name: true },
    }),
    db.applicant.count({
      where: {
        roleId,
        AND: [
          buildPendingAnalysisFilter(cycleId, await listUpToDateTalentIds(cycleId)),
          { OR: [{ awaitsScreening: true }, { outcome: null }, { outcome: "failed" }] },
        ],
      },
    }),
    db.applicant.count({ where: { roleId, ...AWAITING_APPROVAL_FILTER } }),
    Promise.all(
      Object.values(Gate).map(async (gate) => [
        gate,
        await db.applicant.count({ where: { roleId, ...buildGateFilter(gate) } }),
      ]),
    ),
  ]);
  const activeRubric = rubrics.find(({ id }) => id === rubricId);
  return {
    ...{ roleId, cycleId, suggests, seniorIds, recruiters, unscreenedCount, awaitingApprovalCount },
    isEnabled: rubricId !== null,
    hasModel: hasModel(),
    cases: Object.fromEntries(gateCounts),
    versions: rubrics.map(({ id, version, origin, author, createdAt, criteria, refused, posting }) => ({
      version,
      origin: origin as RubricVersion["origin"],
      isActive: id === rubricId,
      matchesActive: activeRubric !== undefined && hasSameCriteria(criteria, activeRubric.criteria),
      author: author.name,
      at: createdAt,
      criteria: criteriaSchema.parse(criteria),
      refused: z.array(z.object({ text: z.string(), topic: z.string() })).parse(refused),
      posting: createEssayView(revisionSchema.parse(posting), "stored").sentences.map(({ text }) => text),
    })),
  };
}

/** Updates the role's screening settings. Enabling `suggests` affects only applicants screened afterwards. */
export async function setScreeningSettings(
  actor: Actor | undefined,
  { roleId, ...data }: ScreeningSettings,
): Promise<void> {
  authorize(actor, "manageCycles");
  const { cycleId } = await requireAccessibleRole(actor, roleId);
  await writeAuditedChange(
    actor,
    "rubric",
    {
      cycleId,
      detail: { roleId, suggests: data.suggests, seniorIds: data.seniorIds.join() },
    },
    db.role.update({ where: { id: roleId }, data }),
  );
}

/**
 * Disables screening for the role, so that decisions no longer need a sign-off. If any case is open, this bypasses its
 * gates and so requires `manageCycles`.
 */
export async function stopScreening(actor: Actor | undefined, roleId: string): Promise<void> {
  authorize(actor, "decide");
  const { cycleId } = await requireAccessibleRole(actor, roleId);
  await db.$transaction(async (tx) => {
    await lockCycle(tx, cycleId);
    if (await tx.applicant.count({ where: { roleId, ...AWAITING_APPROVAL_FILTER, screeningCase: { isNot: null } } }))
      authorize(actor, "manageCycles");
    await tx.role.update({ where: { id: roleId }, data: { rubricId: null } });
    await tx.applicant.updateMany({ where: { roleId, awaitsScreening: true }, data: { awaitsScreening: false } });
    await writeAuditEvent(actor, "changed", "rubric", { cycleId, detail: { roleId, screening: false } }, tx);
  });
}
