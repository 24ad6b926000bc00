import type { View } from "#engines/essay/essay";
import { type Actor, can } from "#lib/core/access/permissions";
import { UserError } from "#lib/platform/errors/user-error";

export interface ViewOptions {
  /** The round's `blind` setting. Defaults to true, the stricter case. */
  blind?: boolean;
  /** Gives an admin or a recruiter the view that the round's evaluators get. */
  asEvaluator?: boolean;
}

/**
 * Returns the view of an applicant that `actor` may read. This is the only rule for it.
 * `seeUnmasked` grants the stored view. Without it, only a signed-in user in a round that is not blind gets the stored
 * view; an API key does not. An MCP client is a model, so it always gets the masked view.
 */
export function resolveView(actor: Actor, { blind = true, asEvaluator = false }: ViewOptions = {}): View {
  if (actor.key?.via === "mcp" || (asEvaluator && blind)) return "masked";
  return can(actor, "seeUnmasked") || (!blind && !actor.key) ? "stored" : "masked";
}

/** Whether `actor` gets the stored view in every round, blind or not. */
export const canSeeUnmasked = (actor: Actor): boolean => resolveView(actor) === "stored";

/** Guards an operation that has no masked form. Throws `signedOut` or `forbidden` unless `canSeeUnmasked(actor)`. */
export function authorizeUnmasked(actor: Actor | undefined): asserts actor is Actor {
  if (!actor) throw new UserError("signedOut");
  if (!canSeeUnmasked(actor)) throw new UserError("forbidden");
}

/** Returns the audit action that records a read of `view`. */
export const getReadAuditAction = (view: View): "unmasked" | "viewed" => (view === "stored" ? "unmasked" : "viewed");
