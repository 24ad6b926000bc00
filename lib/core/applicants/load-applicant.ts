import { type Revision, revisionSchema } from "#engines/essay/revision";
import type { Analysis } from "#engines/result/analysis";
import { buildResult, type Result } from "#engines/result/result";
import { buildApplicantAccessFilter } from "#lib/core/access/access-scope";
import type { Actor } from "#lib/core/access/permissions";
import { writeDeduplicatedAuditEvent } from "#lib/core/audit/audit";
import type { AuditSubject } from "#lib/core/audit/event-types";
import { db } from "#lib/platform/db/client";
import type { Applicant, Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { type ApplicantView, createApplicantView } from "./applicant-view.ts";
import { getReadAuditAction, resolveView, type ViewOptions } from "./resolve-view.ts";

export interface LoadedApplicant extends Omit<ApplicantView, "readAnalysis"> {
  row: Applicant;
  cycle: { id: string; name: string; sample: boolean; blind: boolean };
  revisionId: string;
  revision: Revision;
  resultId: string | null;
  analysis?: Analysis;
  result?: Result;
}

export interface LoadOptions extends ViewOptions {
  /** Audits the read as `prefetched` instead of as a view. */
  isPrefetch?: boolean;
}

/**
 * Loads the applicant that matches `where`, with the latest revision and result, in the view that `resolveView` allows.
 * Audits the read under `subject`. Throws `notFound` if `actor` has access to no match.
 */
export async function loadApplicant(
  actor: Actor,
  where: Prisma.ApplicantWhereInput,
  subject: AuditSubject = "applicant",
  { asEvaluator, blind, isPrefetch }: LoadOptions = {},
): Promise<LoadedApplicant> {
  const latestVersion = { orderBy: { version: "desc" }, take: 1 } as const;
  const { cycle, revisions, ...row } = requireFound(
    await db.applicant.findFirst({
      where: { AND: [where, buildApplicantAccessFilter(actor)] },
      include: {
        cycle: { select: { id: true, name: true, sample: true, blind: true } },
        revisions: { ...latestVersion, include: { results: latestVersion } },
      },
    }),
  );
  const storedRevision = requireFound(revisions[0]);
  const view = resolveView(actor, { blind, asEvaluator });
  const { readAnalysis, ...applicantView } = createApplicantView(
    row,
    storedRevision,
    view,
    cycle.blind || Boolean(blind),
  );
  // Results from before an opt-out are returned only for the appeal and calls pages.
  const [latestResult] = row.optedOut && subject !== "appeal" && subject !== "calls" ? [] : storedRevision.results;
  const detail = { resultId: latestResult?.id ?? null, ...(isPrefetch && { view }) };
  const action = isPrefetch ? "prefetched" : getReadAuditAction(view);
  await writeDeduplicatedAuditEvent(actor, action, subject, { cycleId: cycle.id, applicantId: row.id, detail });
  const analysis = latestResult && readAnalysis(latestResult);
  const result = analysis && buildResult(applicantView.code, applicantView.essay, analysis);
  return {
    row,
    cycle,
    ...applicantView,
    revisionId: storedRevision.id,
    revision: revisionSchema.parse(storedRevision),
    resultId: latestResult?.id ?? null,
    analysis,
    result,
  };
}
