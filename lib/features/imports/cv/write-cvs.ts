import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { createEssayView } from "#engines/essay/essay";
import { attachCv, revisionSchema } from "#engines/essay/revision";
import { findFlags } from "#engines/preprocess/flags/find-flags";
import { flagOmissions } from "#engines/preprocess/flags/omissions";
import { readIdentities } from "#lib/core/applicants/read-identities";
import { lockEntries, markOutdated } from "#lib/core/rounds/sync-entries";
import { buildSearchText } from "#lib/core/search/search";
import { Prisma } from "#lib/platform/db/generated/client";
import { archiveFlags } from "../archive-flags.ts";
import type { Cv } from "./cv.ts";
import { migrateCitations, type RevisionTransition } from "./migrate-citations.ts";
import type { Attachment } from "./plan-cvs.ts";
import { writeNames } from "./write-names.ts";

const BATCH_SIZE = 200;

type AttachmentCounts = Record<"attached" | "replaced" | "identical" | "named", number>;

/** Writes a revision with the new CV for each applicant, unless their CV is identical. The essays are unchanged. */
export async function writeCvs(
  tx: Prisma.TransactionClient,
  cycleId: string,
  cvs: Attachment[],
): Promise<AttachmentCounts> {
  const counts = { attached: 0, replaced: 0, identical: 0, named: 0 };
  const identities = await readIdentities(
    tx,
    cycleId,
    cvs.map(({ externalId }) => externalId),
  );
  // One statement, because locking batch by batch could deadlock with a change to a reviewer.
  await lockEntries(
    tx,
    identities.map(({ key }) => key),
  );
  for (let start = 0; start < cvs.length; start += BATCH_SIZE) {
    const batch = cvs.slice(start, start + BATCH_SIZE);
    const cvsByCode = new Map(batch.map(({ externalId, cv }) => [externalId, cv]));
    counts.named += await writeNames(tx, cycleId, batch);
    const applicants = await tx.applicant.findMany({
      where: { cycleId, externalId: { in: [...cvsByCode.keys()] } },
      select: {
        id: true,
        externalId: true,
        name: true,
        roleId: true,
        position: true,
        revisions: { orderBy: { version: "desc" }, take: 1 },
      },
    });
    const revisions: Prisma.RevisionCreateManyInput[] = [];
    const flags: Prisma.FlagCreateManyInput[] = [];
    const entries: Prisma.SearchEntryCreateManyInput[] = [];
    const transitions: RevisionTransition[] = [];
    const replacedIds: string[] = [];
    for (const {
      id: applicantId,
      externalId,
      name,
      revisions: [stored],
      ...listColumns
    } of applicants) {
      if (!stored) continue;
      const previousRevision = revisionSchema.parse(stored);
      const { text, omissions } = cvsByCode.get(externalId) as Cv;
      const previousCv = previousRevision.answers.find(({ kind }) => kind === "cv");
      const isIdentical = previousCv?.text === text && isDeepStrictEqual(previousCv.omissions, omissions);
      counts[isIdentical ? "identical" : previousCv ? "replaced" : "attached"]++;
      if (isIdentical) continue;
      if (previousCv && previousCv.text !== text) replacedIds.push(applicantId);

      const revision = { ...attachCv(previousRevision, text, omissions), id: randomUUID() };
      const essay = createEssayView(revision, "stored");
      const cv = essay.answers.slice(-1);
      revisions.push({ ...revision, applicantId, version: stored.version + 1 });
      const cvFlags = [...findFlags({ ...essay, answers: cv }, { companies: [] }), ...flagOmissions(revision)];
      flags.push(...cvFlags.map((flag) => ({ applicantId, ...flag })));
      entries.push({ applicantId, ...listColumns, text: buildSearchText({ ...revision, id: externalId, name }) });
      transitions.push({
        applicantId,
        oldId: stored.id,
        oldHash: stored.hash,
        newId: revision.id,
        newHash: revision.hash,
        essayCount: essay.answers.length - 1,
        sentenceCount: essay.sentences.length - (cv[0]?.sentences.length ?? 0),
      });
    }
    const changed = { in: transitions.map(({ applicantId }) => applicantId) };
    // A CV's flags have the answer index after the essays.
    await archiveFlags(
      tx,
      Prisma.sql`(f."applicantId", f.answer) IN (
        SELECT * FROM unnest(${changed.in}::uuid[], ${transitions.map(({ essayCount }) => essayCount)}::int[]))`,
    );
    await tx.revision.createMany({ data: revisions });
    await migrateCitations(tx, transitions);
    await markOutdated(tx, cycleId, replacedIds, "text");
    await tx.flag.createMany({ data: flags });
    await tx.searchEntry.deleteMany({ where: { applicantId: changed } });
    await tx.searchEntry.createMany({ data: entries });
    await tx.applicant.updateMany({ where: { id: changed }, data: { outcome: null } });
  }
  return counts;
}
