import { z } from "zod";
import { daySchema } from "#lib/core/applicants/days";
import { roundKeySchema } from "#lib/core/applicants/filter";
import { RoundKind } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";

/** `rounds` is per cycle, `weight` is the largest weight, and the others are in characters. */
export const ROUND_LIMITS = { rounds: 20, name: 60, approver: 100, reason: 2000, briefing: 5000, weight: 100 };

const nameSchema = createUserTextSchema(ROUND_LIMITS.name)
  .overwrite((name) => name.replace(/\s+/g, " ").trim())
  .min(1);
const reasonSchema = createUserTextSchema(ROUND_LIMITS.reason).trim();

export const roundRefSchema = z.object({ cycleId: z.uuid(), key: roundKeySchema });
export type RoundRef = z.infer<typeof roundRefSchema>;

const changeEffectsSchema = z.object({
  /** The applicants who enter another round, or who have passed the last one after the change. */
  movedCount: z.int(),
  /** The assignments in the round that those applicants leave, or in a removed round. */
  assignmentCount: z.int(),
  /** Deleted with a removed round. */
  draftCount: z.int(),
  kitCount: z.int(),
});
export type ChangeEffects = z.infer<typeof changeEffectsSchema>;
export const NO_EFFECTS: ChangeEffects = { movedCount: 0, assignmentCount: 0, draftCount: 0, kitCount: 0 };

/** `afterKey` is the round that will precede it, or null for the first position. */
const roundChangeSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("add"), name: nameSchema, kind: z.enum(RoundKind), afterKey: roundKeySchema.nullable() }),
  z.object({ type: z.literal("move"), key: roundKeySchema, afterKey: roundKeySchema.nullable() }),
  z.object({ type: z.literal("remove"), key: roundKeySchema }),
]);
export type RoundChange = z.infer<typeof roundChangeSchema>;

export const changeRequestSchema = z.object({
  cycleId: z.uuid(),
  change: roundChangeSchema,
  /** The change is applied only if it has exactly these effects. */
  confirmedEffects: changeEffectsSchema.optional(),
});
export type ChangeRequest = z.infer<typeof changeRequestSchema>;

/** An absent field is unchanged, so that a stale form does not revert another admin's edit. */
export const settingsRequestSchema = roundRefSchema.extend({
  name: nameSchema.optional(),
  dueOn: daySchema.nullable().optional(),
  blind: z.boolean().optional(),
  /** Required to turn `blind` off. */
  isUnmaskingConfirmed: z.boolean().optional(),
});
export type SettingsRequest = z.infer<typeof settingsRequestSchema>;

export const formRequestSchema = roundRefSchema.extend({
  baseVersion: z.int(),
  weights: z.record(z.string(), z.number().min(0).max(ROUND_LIMITS.weight)),
  briefing: createUserTextSchema(ROUND_LIMITS.briefing).trim(),
});
export type FormRequest = z.infer<typeof formRequestSchema>;

export const closeRequestSchema = roundRefSchema.extend({
  approver: createUserTextSchema(ROUND_LIMITS.approver).trim().min(1),
  note: reasonSchema,
  /** The counts that the approver was shown. */
  unfinished: z.record(z.string(), z.int()),
});
export type CloseRequest = z.infer<typeof closeRequestSchema>;

export const reopenRequestSchema = roundRefSchema.extend({ reason: reasonSchema.min(1) });
export type ReopenRequest = z.infer<typeof reopenRequestSchema>;

const indexSchema = z.coerce.number().int().min(0).optional();
/** An absent index is inferred from the table. */
export const scoreOptionsSchema = z.object({ sheet: indexSchema, idColumn: indexSchema, scoreColumn: indexSchema });
export type ScoreOptions = z.infer<typeof scoreOptionsSchema>;
