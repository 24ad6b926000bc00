import { z } from "zod";
import type { View } from "#engines/essay/essay";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { createApplicantView, getViewCode } from "#lib/core/applicants/applicant-view";
import { MAX_QUERY_LENGTH, roundKeySchema } from "#lib/core/applicants/filter";
import { getReadAuditAction, resolveView } from "#lib/core/applicants/resolve-view";
import { buildSelectionFilter } from "#lib/core/applicants/select-applicants";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { listExactChoices, toDocumentedChoice } from "#lib/core/rounds/choices";
import { requireRound } from "#lib/core/rounds/round";
import { parseSearchWords } from "#lib/core/search/parse-query";
import { createCursorSchema, encodeCursor } from "#lib/entrypoints/api/cursor";
import { db } from "#lib/platform/db/client";
import type { Applicant } from "#lib/platform/db/generated/client";
import { Choice, DecisionChoice } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";

export const applicantQuerySchema = z.strictObject({
  cycleId: z.uuid(),
  id: createUserTextSchema(64).optional().describe("The employer's id for the applicant, exactly."),
  role: createUserTextSchema(200).optional().describe("The role's title, exactly."),
  round: roundKeySchema
    .optional()
    .describe("A round's key, such as documents or interviews. The default is the first round."),
  decision: z
    .enum(["undecided", ...Object.values(Choice)])
    .optional()
    .describe("The newest, in that round."),
  words: createUserTextSchema(MAX_QUERY_LENGTH)
    .trim()
    .min(1)
    .optional()
    .describe("Words that must all occur in the masked answers."),
  limit: z.int().min(1).max(100).default(20),
  cursor: createCursorSchema(z.int32()),
});

export const applicantPageSchema = z.object({
  applicants: z.array(
    z.object({
      applicantId: z.uuid(),
      id: z.string(),
      role: z.string(),
      decision: z.enum(Choice).nullable(),
      status: z.enum(DecisionChoice).nullable().describe("The exact decision."),
    }),
  ),
  next: z.string().nullable(),
});
type ApplicantPage = z.infer<typeof applicantPageSchema>;

const BATCH_SIZE = 200;

function getSearchableText(row: Applicant, revision: unknown, view: View, blind: boolean): string {
  const { answers } = createApplicantView(row, revision, view, blind).essay;
  return answers
    .map(({ text }) => text)
    .join(" ")
    .toLowerCase();
}

/**
 * Returns a page of matching applicants. The search index contains unmasked text, so it only selects candidates, which
 * are then matched against the masked text. No count or cursor reveals the rejected candidates. Applicants who opted
 * out of AI are excluded, because the caller is a model.
 */
export async function findApplicants(
  actor: Actor | undefined,
  { cycleId, id, role, round: roundKey, decision, words: q, limit, cursor = 0 }: z.output<typeof applicantQuerySchema>,
): Promise<ApplicantPage> {
  authorize(actor, "browse");
  await listAccessibleRoles(actor, cycleId);
  const view = resolveView(actor);
  await writeDeduplicatedAuditEvent(actor, getReadAuditAction(view), "list", { cycleId });
  const { blind } = await db.cycle.findUniqueOrThrow({ where: { id: cycleId } });
  const words = parseSearchWords(q ?? "");
  const round = await requireRound(cycleId, roundKey);
  const choice = decision && (decision === "undecided" ? null : { in: listExactChoices(decision) });
  const where = {
    cycleId,
    entries: { some: { ...buildSelectionFilter(actor, { cycleId, filter: { q } }, round), choice } },
    OR: id === undefined ? undefined : [{ externalId: id }, { position: Number(/^#(\d{1,9})$/.exec(id)?.[1] ?? 0) }],
    role: { title: role },
  };
  const applicants: ApplicantPage["applicants"] = [];
  for (let lastScannedPosition = cursor, lastListedPosition = cursor; ;) {
    const rows = await db.applicant.findMany({
      where: { ...where, optedOut: false, position: { gt: lastScannedPosition } },
      include: {
        role: true,
        entries: { where: { roundId: round.id } },
        revisions: q ? { orderBy: { version: "desc" }, take: 1 } : false,
      },
      orderBy: { position: "asc" },
      take: BATCH_SIZE,
    });
    for (const row of rows) {
      lastScannedPosition = row.position;
      const text = q ? getSearchableText(row, row.revisions[0], view, blind) : "";
      const code = getViewCode(row, view);
      if ((id ?? code) !== code || !words.every((word) => text.includes(word))) continue;
      if (applicants.length === limit) return { applicants, next: encodeCursor(lastListedPosition) };
      const status = row.entries[0]?.choice ?? null;
      applicants.push({
        applicantId: row.id,
        id: code,
        role: row.role.title,
        decision: status && toDocumentedChoice(status),
        status,
      });
      lastListedPosition = row.position;
    }
    if (rows.length < BATCH_SIZE) return { applicants, next: null };
  }
}
