import { type Actor, authorize } from "#lib/core/access/permissions";
import { getViewCode } from "#lib/core/applicants/applicant-view";
import { formatDay, getEndOfDayMs } from "#lib/core/applicants/days";
import { resolveView } from "#lib/core/applicants/resolve-view";
import { buildQueueFilter } from "#lib/core/applicants/select-applicants";
import { listRounds, type Round, type RoundSummary } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";

export interface QueueCounts {
  assigned: number;
  submitted: number;
  /** The number of ratings whose application was replaced. They are not counted as submitted. */
  outdated: number;
}

export interface Queue extends QueueCounts {
  cycle: { id: string; name: string };
  round: RoundSummary;
  dueOn: string | null;
  overdue: boolean;
  /** Up to `MAX_QUEUE_ENTRIES` entries, unsubmitted first. */
  entries: { id: string; code: string; role: string; state: "new" | "draft" | "outdated" | "submitted" }[];
}

const MAX_QUEUE_ENTRIES = 300;

export async function countQueue(actor: Actor, roundId: string): Promise<QueueCounts> {
  const groups = await db.assignment.groupBy({
    by: ["status"],
    where: { roundId, ...buildQueueFilter(actor) },
    _count: true,
  });
  const getCount = (status: string): number => groups.find((group) => group.status === status)?._count ?? 0;
  const [submitted, outdated] = [getCount("submitted"), getCount("outdated")];
  return { assigned: getCount("pending") + submitted + outdated, submitted, outdated };
}

async function listQueueEntries(actor: Actor, round: Round): Promise<Queue["entries"]> {
  const assignments = await db.assignment.findMany({
    where: { roundId: round.id, ...buildQueueFilter(actor) },
    select: {
      hasDraftContent: true,
      status: true,
      applicant: {
        select: { id: true, externalId: true, name: true, position: true, role: { select: { title: true } } },
      },
    },
    // Statuses sort in their declared order: outdated, pending, submitted.
    orderBy: [{ status: "asc" }, { applicant: { position: "asc" } }],
    take: MAX_QUEUE_ENTRIES,
  });
  return assignments.map(({ hasDraftContent, status, applicant }) => ({
    id: applicant.id,
    code: getViewCode(applicant, resolveView(actor, { blind: round.blind })),
    role: applicant.role.title,
    state: status === "submitted" || status === "outdated" ? status : hasDraftContent ? "draft" : "new",
  }));
}

/** Returns the actor's assignments as one queue for each open round. Incomplete queues are sorted first. */
export async function getQueues(actor: Actor | undefined): Promise<Queue[]> {
  authorize(actor, "review");
  const groups = await db.assignment.groupBy({ by: ["roundId"], where: buildQueueFilter(actor) });
  const roundIds = groups.map(({ roundId }) => roundId);
  const cycles = await db.cycle.findMany({
    where: { rounds: { some: { id: { in: roundIds }, state: "open" } } },
    select: { id: true, name: true },
    orderBy: { id: "desc" },
  });
  const queues = await Promise.all(
    cycles.map(async (cycle) => {
      const rounds = (await listRounds(cycle.id)).filter(({ id, state }) => roundIds.includes(id) && state === "open");
      return Promise.all(
        rounds.toReversed().map(async (round): Promise<Queue> => {
          const [counts, entries] = await Promise.all([countQueue(actor, round.id), listQueueEntries(actor, round)]);
          const dueOn = formatDay(round.dueOn);
          const overdue = dueOn !== null && Date.now() > getEndOfDayMs(dueOn, actor.timeZone);
          return { cycle, round, dueOn, overdue, ...counts, entries };
        }),
      );
    }),
  );
  const getSortKey = ({ assigned, submitted }: Queue): number => Number(assigned === submitted);
  return queues.flat().sort((a, b) => getSortKey(a) - getSortKey(b));
}
