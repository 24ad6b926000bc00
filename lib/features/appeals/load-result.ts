import { type MaskedRevision, revisionSchema } from "#engines/essay/revision";
import { masksSchema } from "#engines/masking/masker";
import { type Call, callSchema } from "#engines/model/journal";
import { type Analysis, analysisSchema } from "#engines/result/analysis";
import type { TalentModel } from "#engines/talent/talent-model";
import { getTalentVersion } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Result } from "#lib/platform/db/generated/client";

export interface LoadedResult {
  row: Result;
  /** Includes the masks that were in effect when the result was written. */
  revision: MaskedRevision;
  talent: TalentModel;
  analysis: Analysis;
  /** The journal entries that existed when the result was written, oldest first. */
  calls: (Call & { at: Date })[];
}

/** Loads a result with its inputs. Returns undefined if it was erased. The caller must authorise. */
export async function loadResult(id: string): Promise<LoadedResult | undefined> {
  const stored = await db.result.findUnique({ where: { id }, include: { revision: true, run: true } });
  if (!stored) return undefined;
  const { revision, run, ...row } = stored;
  const calls = await db.call.findMany({
    where: { applicantId: row.applicantId, revision: revision.hash, createdAt: { lte: row.createdAt } },
    orderBy: [{ createdAt: "asc" }, { attempt: "asc" }],
  });
  return {
    row,
    revision: { ...revisionSchema.parse(revision), masks: masksSchema.parse(row.masks) },
    talent: (await getTalentVersion(run.talentModelId)).content,
    analysis: analysisSchema.parse(row.analysis),
    calls: calls.map((call) => ({ ...callSchema.parse(call), at: call.createdAt })),
  };
}
