import { z } from "zod";
import { createEssayView } from "#engines/essay/essay";
import { normalizeText } from "#engines/essay/normalize-text";
import { type Revision, revisionSchema } from "#engines/essay/revision";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { createBatchCompleter } from "#engines/model/batch-completer";
import { type Call, createMemoryJournal } from "#engines/model/journal";
import { screenRequirements } from "#engines/policy/requirements";
import type { StageContext } from "#engines/result/context";
import { createPostingRevision, draftRubric } from "#engines/stages/screening/draft-rubric";
import { assignCriterionIds, type Criterion, MAX_CRITERIA } from "#engines/stages/screening/rubric";
import { getProhibitedCategories } from "#engines/talent/talent-model";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Prisma, Role } from "#lib/platform/db/generated/client";
import { createUserTextSchema } from "#lib/platform/db/text";
import { requireFound } from "#lib/platform/errors/require-found";
import { UserError } from "#lib/platform/errors/user-error";
import { withInteractiveModel } from "#lib/platform/model/with-interactive-model";
import { requireAccessibleRole } from "./role-screening.ts";
import { activateRubric, hasSameCriteria } from "./rubric-versions.ts";

const MAX_POSTING_CHARACTERS = 30_000;
/** Longer than the default timeout, because a draft takes two calls and a long reply. */
const DRAFT_TIMEOUT_MS = 180_000;

export const postingSchema = z.object({ roleId: z.uuid(), text: z.string() });
export const approvalSchema = z.object({
  roleId: z.uuid(),
  baseVersion: z.int(),
  criteria: z
    .array(
      z.object({
        text: createUserTextSchema(300).trim().min(1),
        required: z.boolean(),
        cites: z.array(z.int()).max(10),
      }),
    )
    .min(1)
    .max(100),
});
export type Approval = z.infer<typeof approvalSchema>;

export interface RejectedCriterion {
  text: string;
  topic: string;
}

/**
 * Runs `operation` with an engine context for `posting`. Returns its result and the journalled calls. Throws a
 * `UserError` if the model server fails, or does not finish within `timeoutMs`.
 */
async function withPostingContext<T>(
  role: Role,
  posting: Revision,
  operation: (context: StageContext) => Promise<T>,
  timeoutMs?: number,
): Promise<T & { calls: Call[] }> {
  const journal = createMemoryJournal();
  const essay = createEssayView({ ...posting, masks: [] }, "masked");
  const talent = (await getCurrentTalent(role.cycleId)).content;
  return withInteractiveModel(async (model) => {
    const completeBatch = await createBatchCompleter(model, essay, { journal, urgent: true });
    return { ...(await operation({ essay, completeBatch, talent })), calls: journal.calls };
  }, timeoutMs);
}

async function applyPolicy(
  { completeBatch: ask, talent }: StageContext,
  candidates: Criterion[],
): Promise<{ criteria: Criterion[]; refused: RejectedCriterion[] }> {
  const verdicts = await screenRequirements(
    ask,
    candidates.map(({ text }) => text),
    getProhibitedCategories(talent),
  );
  // If no model is configured, only the rules apply.
  if (verdicts.some(({ failureReason }) => failureReason && failureReason !== "no-model"))
    throw new UserError("modelAway");
  return {
    criteria: candidates.filter((_, index) => !verdicts[index]?.category),
    refused: candidates.flatMap(({ text }, index) => {
      const topic = verdicts[index]?.category?.id;
      return topic ? [{ text, topic }] : [];
    }),
  };
}

const findLatestRubric = (
  tx: Prisma.TransactionClient,
  roleId: string,
): Promise<{ version: number; posting: unknown } | null> =>
  tx.rubric.findFirst({ where: { roleId }, orderBy: { version: "desc" } });

/**
 * Stores a draft rubric generated from the posting `text`. The approved version, if any, stays active until the draft
 * is approved.
 */
export async function draftFromPosting(
  actor: Actor | undefined,
  { roleId, text: rawText }: z.infer<typeof postingSchema>,
): Promise<void> {
  authorize(actor, "decide");
  const role = await requireAccessibleRole(actor, roleId);
  const text = normalizeText(rawText);
  if (!text || text.length > MAX_POSTING_CHARACTERS)
    throw new UserError("postingLength", { limit: MAX_POSTING_CHARACTERS });
  const posting = createPostingRevision(role.title, text);
  const draft = await withPostingContext(
    role,
    posting,
    async (context) => {
      const drafted = await draftRubric(context);
      return { origin: drafted.origin, ...(await applyPolicy(context, drafted.criteria)) };
    },
    DRAFT_TIMEOUT_MS,
  );
  await db.$transaction(async (tx) => {
    await lockCycle(tx, role.cycleId);
    const version = ((await findLatestRubric(tx, roleId))?.version ?? 0) + 1;
    await tx.rubric.create({
      data: { ...(draft as object as Prisma.RubricUncheckedCreateInput), roleId, version, posting, authorId: actor.id },
    });
    await writeAuditEvent(
      actor,
      "changed",
      "rubric",
      { cycleId: role.cycleId, detail: { roleId, drafted: version } },
      tx,
    );
  });
}

/**
 * Stores `criteria` as the role's active rubric, which enables screening, and marks the applicants without a sign-off
 * for the next run. If `criteria` equal the last approved ones, that version is reactivated instead.
 */
export async function approveRubric(
  actor: Actor | undefined,
  { roleId, baseVersion, criteria: edited }: Approval,
): Promise<void> {
  authorize(actor, "decide");
  const role = await requireAccessibleRole(actor, roleId);
  if (edited.length > MAX_CRITERIA) throw new UserError("tooManyCriteria", { limit: MAX_CRITERIA });
  const posting = revisionSchema.parse(requireFound(await findLatestRubric(db, roleId)).posting);
  const {
    criteria,
    refused: [refused],
    calls,
  } = await withPostingContext(role, posting, (context) =>
    applyPolicy(
      context,
      assignCriterionIds(
        edited.map((criterion) => ({
          ...criterion,
          cites: getSentenceNumbers(getSentencesByNumber(context.essay, criterion.cites)),
        })),
      ),
    ),
  );
  if (refused) throw new UserError("prohibitedQuestion", { question: refused.text, topic: refused.topic });
  await db.$transaction(async (tx) => {
    await lockCycle(tx, role.cycleId);
    if ((await findLatestRubric(tx, roleId))?.version !== baseVersion) throw new UserError("changedMeanwhile");
    const lastApproved = await tx.rubric.findFirst({
      where: { roleId, origin: "approved" },
      orderBy: { version: "desc" },
    });
    const isReactivation = lastApproved !== null && hasSameCriteria(lastApproved.criteria, criteria);
    const data = { roleId, posting, criteria, refused: [], origin: "approved", calls, authorId: actor.id };
    const { id, version } = isReactivation
      ? lastApproved
      : await tx.rubric.create({ data: { ...data, version: baseVersion + 1 } });
    await activateRubric(tx, roleId, id, isReactivation);
    await writeAuditEvent(
      actor,
      "changed",
      "rubric",
      { cycleId: role.cycleId, detail: { roleId, approved: version } },
      tx,
    );
  });
}
