import type { Language } from "#engines/essay/language";
import type { Actor } from "#lib/core/access/permissions";
import { areRatingsHidden } from "#lib/core/applicants/scorecard-visibility";
import { listRounds, type Round } from "#lib/core/rounds/round";
import { CORRECTION_KINDS } from "#lib/features/review/annotations-in-effect";
import { listTalentVersions, type TalentVersion } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Applicant, AuditEvent, IdentityChange, Prisma } from "#lib/platform/db/generated/client";
import { type IndexedCall, loadCallIndex } from "./load-call-index.ts";

const NAME = { select: { name: true } } as const;
const WITH_AUTHOR = { include: { author: NAME }, orderBy: { createdAt: "asc" } } as const;
const WITH_JUDGE = {
  include: { judge: NAME },
  orderBy: [{ answer: "asc" }, { kind: "asc" }],
} satisfies Prisma.FlagFindManyArgs;
const WITH_ARCHIVED_FLAGS = { include: { archivedFlags: WITH_JUDGE }, orderBy: { version: "asc" } } as const;
const WITH_RUN = { include: { run: { select: { talentModelId: true } } }, orderBy: { version: "asc" } } as const;
const WITH_SUBMISSIONS = {
  include: { reviewer: NAME, submissions: { include: { form: true }, orderBy: { version: "asc" } } },
  orderBy: { reviewerId: "asc" },
} as const;

/** Every stored row that an appeal packet is built from. Lists are oldest first, except `talentVersions`. */
export interface AppealRows {
  applicant: Applicant;
  locale: Language;
  rounds: Round[];
  /** The ids of the rounds in which others' ratings are withheld from the actor. */
  withheldRoundIds: Set<string>;
  talentVersions: [TalentVersion, ...TalentVersion[]];
  revisions: Prisma.RevisionGetPayload<typeof WITH_ARCHIVED_FLAGS>[];
  results: Prisma.ResultGetPayload<typeof WITH_RUN>[];
  flags: Prisma.FlagGetPayload<typeof WITH_JUDGE>[];
  annotations: Prisma.AnnotationGetPayload<typeof WITH_AUTHOR>[];
  /** In a withheld round, `submissions` is empty for other reviewers. */
  assignments: Prisma.AssignmentGetPayload<typeof WITH_SUBMISSIONS>[];
  scores: Prisma.AssessmentScoreGetPayload<typeof WITH_AUTHOR>[];
  decisions: Prisma.DecisionGetPayload<typeof WITH_AUTHOR>[];
  roundEvents: Prisma.RoundEventGetPayload<typeof WITH_AUTHOR>[];
  identityChanges: IdentityChange[];
  /** The first view of each result through each interface. */
  views: { resultId: string | null; via: string; at: Date }[];
  /** The opt-outs, flag verdicts and assignment changes, whose times only the audit log has. */
  changes: (Pick<AuditEvent, "subject" | "actorId" | "detail" | "at"> & { author: string })[];
  calls: IndexedCall[];
}

/** The caller must authorise. */
export async function loadAppealRows(actor: Actor, applicant: Applicant, locale: Language): Promise<AppealRows> {
  const { id: applicantId, cycleId } = applicant;
  const where = { applicantId };
  // Rows are read before the rows that they refer to, so that a concurrent write leaves no dangling reference.
  const decisions = await db.decision.findMany({ where, ...WITH_AUTHOR });
  const [assignments, annotations, scores, roundEvents, identityChanges, flags, changes, calls] = await Promise.all([
    db.assignment.findMany({ where, ...WITH_SUBMISSIONS }),
    db.annotation.findMany({ where: { revision: where, kind: { in: [...CORRECTION_KINDS] } }, ...WITH_AUTHOR }),
    db.assessmentScore.findMany({ where, ...WITH_AUTHOR }),
    db.roundEvent.findMany({ where: { round: { cycleId, entries: { some: where } } }, ...WITH_AUTHOR }),
    db.identityChange.findMany({ where, orderBy: [{ createdAt: "asc" }, { field: "asc" }] }),
    db.flag.findMany({ where, ...WITH_JUDGE }),
    db.$queryRaw<AppealRows["changes"]>`
      SELECT subject, "actorId", detail, at, coalesce(name, '') AS author FROM "AuditEvent" e LEFT JOIN "User" u ON u.id = "actorId"
      WHERE "applicantId" = ${applicantId}::uuid AND action = 'changed' AND subject IN ('optOut', 'flag', 'assignment') ORDER BY e.id`,
    loadCallIndex(applicantId),
  ]);
  const results = await db.result.findMany({ where, ...WITH_RUN });
  const [revisions, rounds, talentVersions, views] = await Promise.all([
    db.revision.findMany({ where, ...WITH_ARCHIVED_FLAGS }),
    listRounds(cycleId),
    listTalentVersions(cycleId),
    db.$queryRaw<AppealRows["views"]>`
      SELECT detail ->> 'resultId' AS "resultId", via, min(at) AS at FROM "AuditEvent"
      WHERE "applicantId" = ${applicantId}::uuid AND action IN ('viewed', 'unmasked') AND subject IN ('applicant', 'kit')
      GROUP BY 1, 2`,
  ]);
  const ownAssignments = assignments.filter(({ reviewerId }) => reviewerId === actor.id);
  const isWithheld = (round: Round): boolean =>
    areRatingsHidden(
      actor,
      ownAssignments.find(({ roundId }) => roundId === round.id),
      round,
    );
  const withheldRoundIds = new Set(rounds.filter(isWithheld).map(({ id }) => id));
  return {
    ...{ applicant, locale, rounds, withheldRoundIds, talentVersions, revisions, results, flags, annotations },
    ...{ scores, decisions, roundEvents, identityChanges, views, changes, calls },
    assignments: assignments.map((row) =>
      withheldRoundIds.has(row.roundId) && row.reviewerId !== actor.id ? { ...row, submissions: [] } : row,
    ),
  };
}
