import type { Round } from "#lib/core/rounds/round";
import { db } from "#lib/platform/db/client";
import type { BasisChange, DecisionChoice } from "#lib/platform/db/generated/enums";
import { requireFound } from "#lib/platform/errors/require-found";

export interface VisibleDecision {
  id: string;
  round: Pick<Round, "key" | "name">;
  choice: DecisionChoice;
  reason: string;
  override: boolean;
  author: string;
  at: string;
  /** True for a round's latest decision while an earlier round does not advance the applicant. */
  isSuspended: boolean;
  /** Set on a round's latest decision if the application or the score changed after it. */
  outdatedBy: BasisChange | null;
}

/** Returns the applicant's decisions in `rounds`, newest first. The caller must check the actor's access. */
export async function listVisibleDecisions(applicantId: string, rounds: Round[]): Promise<VisibleDecision[]> {
  const decisions = await db.decision.findMany({
    where: { applicantId },
    omit: { basis: true },
    include: { author: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
  });
  const entries = decisions.length ? await db.roundEntry.findMany({ where: { applicantId } }) : [];
  return decisions.map(({ id, roundId, choice, reason, override, author, createdAt }) => {
    const { key, name } = requireFound(rounds.find((round) => round.id === roundId));
    const isLatest = decisions.find((decision) => decision.roundId === roundId)?.id === id;
    const entry = entries.find((candidate) => isLatest && candidate.roundId === roundId);
    return {
      id,
      round: { key, name },
      choice,
      reason,
      override,
      author: author.name,
      at: createdAt.toISOString(),
      isSuspended: entry?.isActive === false,
      outdatedBy: entry?.outdatedBy ?? null,
    };
  });
}
