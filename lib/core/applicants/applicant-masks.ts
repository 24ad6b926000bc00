import { z } from "zod";
import { knownValueSchema } from "#engines/essay/known-value";
import { type MaskedRevision, revisionSchema } from "#engines/essay/revision";
import type { Identity } from "#engines/masking/find-detections";
import { maskRevision } from "#engines/masking/masker";

const identitySchema = z.object({ name: z.string(), knownValues: z.array(knownValueSchema) });

/** The columns of `Applicant` that masking needs. */
export interface IdentityRow {
  name: string;
  knownValues: unknown;
}

export const parseIdentity = (row: IdentityRow): Identity => identitySchema.parse(row);

/** Parses `stored` as a revision and adds the masks that the current masker computes for `row`. */
export const maskStoredRevision = (stored: unknown, row: IdentityRow, blind: boolean): MaskedRevision =>
  maskRevision(revisionSchema.parse(stored), parseIdentity(row), blind);
