import type { Competency } from "#engines/talent/talent-model";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize, can } from "#lib/core/access/permissions";
import { countEntries } from "#lib/core/applicants/count-applicants";
import { formatDay } from "#lib/core/applicants/days";
import { getCurrentForm, type RoundForm } from "#lib/core/rounds/form";
import { listRounds, type RoundSummary } from "#lib/core/rounds/round";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { RoundEvent } from "#lib/platform/db/generated/client";
import { countFixedRounds } from "./count-fixed-rounds.ts";
import type { UnfinishedCounts } from "./unfinished.ts";

export interface RoundHistoryEntry extends Pick<RoundEvent, "id" | "state" | "approver" | "reason" | "createdAt"> {
  author: string;
  /** Null for a recruiter, because the counts cover every company. */
  unfinished: UnfinishedCounts | null;
}

export interface RoundDetails extends RoundSummary {
  dueOn: string | null;
  /** True if the round cannot be moved or removed. */
  isFixed: boolean;
  /** The applicants in the round whom the actor can access. */
  applicantCount: number;
  form: RoundForm;
  /** Oldest first. */
  history: RoundHistoryEntry[];
}

export interface RoundOverview {
  rounds: RoundDetails[];
  competencies: Pick<Competency, "id" | "name">[];
}

export async function getRoundOverview(actor: Actor | undefined, cycleId: string): Promise<RoundOverview> {
  authorize(actor, "browse");
  const roleIds = (await listAccessibleRoles(actor, cycleId)).map(({ id }) => id);
  const [rounds, fixedCount, talent, events] = await Promise.all([
    listRounds(cycleId),
    countFixedRounds(db, cycleId),
    getCurrentTalent(cycleId),
    db.roundEvent.findMany({
      where: { round: { cycleId } },
      include: { author: { select: { name: true } } },
      orderBy: { createdAt: "asc" },
    }),
  ]);
  const history = events.map(({ author, authorId: _authorId, unfinished, ...event }) => ({
    ...event,
    author: author.name,
    unfinished: can(actor, "manageCycles") ? (unfinished as UnfinishedCounts | null) : null,
  }));
  const details = rounds.map(async (round, index) => ({
    ...round,
    dueOn: formatDay(round.dueOn),
    isFixed: index < fixedCount,
    applicantCount: await countEntries(round.id, roleIds),
    form: await getCurrentForm(round.id),
    history: history.filter(({ roundId }) => roundId === round.id),
  }));
  return {
    rounds: await Promise.all(details),
    competencies: talent.content.competencies.map(({ id, name }) => ({ id, name })),
  };
}
