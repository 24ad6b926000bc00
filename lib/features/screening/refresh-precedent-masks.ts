import { revisionSchema } from "#engines/essay/revision";
import { createTextMasker, MASKER_VERSION } from "#engines/masking/masker";
import { maskOtherNames } from "#engines/masking/names/other-names";
import { mergeAdjacentMasks, type Precedent } from "#engines/stages/screening/precedents";
import { parseIdentity } from "#lib/core/applicants/applicant-masks";
import { db } from "#lib/platform/db/client";

export interface StoredPrecedent extends Precedent {
  maskerVersion: number;
}

/** Returns `precedent` masked by the current masker. If its `maskerVersion` is older, the stored row is updated too. */
export async function refreshPrecedentMasks(precedent: StoredPrecedent): Promise<Precedent> {
  const { id, maskerVersion } = precedent;
  if (maskerVersion >= MASKER_VERSION) return precedent;
  const applicant = await db.applicant.findFirst({
    where: { screeningCase: { precedents: { some: { id } } } },
    include: { revisions: { orderBy: { version: "desc" }, take: 1 } },
  });
  // The applicant was erased concurrently, which also deleted the precedent.
  if (!applicant) return { ...precedent, text: "" };
  const maskText = createTextMasker(revisionSchema.parse(applicant.revisions[0]), parseIdentity(applicant));
  const text = mergeAdjacentMasks(maskOtherNames(maskText(precedent.text)));
  await db.precedent.updateMany({ where: { id }, data: { text, maskerVersion: MASKER_VERSION } });
  return { ...precedent, text };
}
