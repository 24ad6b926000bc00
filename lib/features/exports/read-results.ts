import { z } from "zod";
import { type Flag, flagSchema } from "#engines/preprocess/flags/flag";
import { buildResult, resultSchema } from "#engines/result/result";
import { buildApplicantAccessFilter, listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { createApplicantView } from "#lib/core/applicants/applicant-view";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import { canSeeUnmasked, getReadAuditAction, resolveView } from "#lib/core/applicants/resolve-view";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import { exportedCorrectionSchema, loadCorrections } from "./load-corrections.ts";

export const exportedResultSchema = resultSchema.extend({
  applicantId: z.uuid().describe("Mitjul's id, which webhooks carry. `id` is yours."),
  corrections: z
    .array(exportedCorrectionSchema)
    .describe("Readers' changes that are in effect. The findings above omit them."),
});
export type ExportedResult = z.infer<typeof exportedResultSchema>;

/**
 * Returns a lookup of undismissed flags by applicant id. A shared-passage flag names the other applicant only if
 * `actor` may read them unmasked.
 */
async function loadFlags(actor: Actor, cycleId: string, applicantIds: string[]): Promise<(id: string) => Flag[]> {
  const rows = await db.flag.findMany({
    where: { applicantId: { in: applicantIds }, OR: [{ verdict: null }, { verdict: "confirmed" }] },
    orderBy: [{ answer: "asc" }, { kind: "asc" }],
  });
  const codes = rows.flatMap(({ kind, detail }) => (kind === "shared-passage" && detail) || []);
  const partners = canSeeUnmasked(actor)
    ? await db.applicant.findMany({
        where: { cycleId, externalId: { in: codes }, ...buildApplicantAccessFilter(actor) },
        select: { externalId: true },
      })
    : [];
  const visibleCodes = new Set(partners.map(({ externalId }) => externalId));
  const byApplicant = Map.groupBy(rows, ({ applicantId }) => applicantId);
  return (id) =>
    (byApplicant.get(id) ?? []).map(({ detail, ...flag }) =>
      flagSchema.parse(
        detail && (flag.kind !== "shared-passage" || visibleCodes.has(detail)) ? { ...flag, detail } : flag,
      ),
    );
}

/** Yields each applicant's newest result in list order, from the position `after`. The caller authorises and audits. */
export async function* iterateResults(
  actor: Actor,
  cycleId: string,
  after: number,
  batchSize: number,
): AsyncGenerator<{ position: number; result: ExportedResult }> {
  const newest = { orderBy: { version: "desc" }, take: 1 } as const;
  const { blind } = await db.cycle.findUniqueOrThrow({ where: { id: cycleId }, select: { blind: true } });
  for (let last = after; ;) {
    const applicants = await db.applicant.findMany({
      where: {
        cycleId,
        position: { gt: last },
        optedOut: false,
        results: { some: {} },
        ...buildApplicantAccessFilter(actor),
      },
      include: { revisions: { ...newest, include: { results: newest } } },
      orderBy: { position: "asc" },
      take: batchSize,
    });
    if (!applicants.length) return;
    const flags = await loadFlags(
      actor,
      cycleId,
      applicants.map(({ id }) => id),
    );
    const listCorrections = await loadCorrections(applicants.flatMap(({ revisions }) => revisions[0]?.id ?? []));
    for (const applicant of applicants) {
      const { id, position, revisions } = applicant;
      last = position;
      const latest = revisions[0]?.results[0];
      if (!latest) continue;
      const { code, essay, maskText, readAnalysis } = createApplicantView(
        applicant,
        revisions[0],
        resolveView(actor),
        blind,
      );
      const result = buildResult(code, essay, readAnalysis(latest), flags(id));
      yield {
        position,
        result: { applicantId: id, ...result, corrections: listCorrections(latest.revisionId, maskText) },
      };
    }
  }
}

/** Returns a page of results. Pass `last` as `after` for the next page; it is undefined on the last page. */
export async function listResults(
  actor: Actor | undefined,
  cycleId: string,
  { after = 0, limit }: { after?: number; limit: number },
): Promise<{ results: ExportedResult[]; last?: number }> {
  authorize(actor, "export");
  await listAccessibleRoles(actor, cycleId);
  const rows: { position: number; result: ExportedResult }[] = [];
  for await (const row of iterateResults(actor, cycleId, after, limit + 1)) if (rows.push(row) > limit) break;
  const page = rows.slice(0, limit);
  const detail = { from: page[0]?.position, to: page.at(-1)?.position, count: page.length };
  if (page.length)
    await writeDeduplicatedAuditEvent(actor, getReadAuditAction(resolveView(actor)), "results", {
      cycleId,
      detail,
    });
  return { results: page.map(({ result }) => result), last: rows.length > limit ? detail.to : undefined };
}

export async function getResult(actor: Actor | undefined, applicantId: string): Promise<ExportedResult> {
  authorize(actor, "export");
  const { row, result, revisionId, maskText } = await loadApplicant(actor, { id: applicantId });
  if (!result) throw new UserError(row.optedOut ? "optedOut" : "noResult");
  const [listFlags, listCorrections] = await Promise.all([
    loadFlags(actor, row.cycleId, [applicantId]),
    loadCorrections([revisionId]),
  ]);
  return { applicantId, ...result, flags: listFlags(applicantId), corrections: listCorrections(revisionId, maskText) };
}
