import { isDeepStrictEqual } from "node:util";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { parseDay } from "#lib/core/applicants/days";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { getCurrentForm, type RoundForm } from "#lib/core/rounds/form";
import { listRounds, lockOpenRound, requireRound, selectRound } from "#lib/core/rounds/round";
import { listAllCompetencies, listTalentVersions } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import type { FormRequest, SettingsRequest } from "./requests.ts";
import { buildRoundName } from "./round-name.ts";

/** Sets the given fields of an open round. Throws `unmaskingUnconfirmed` if `blind` is turned off without confirmation. */
export async function updateRound(
  actor: Actor | undefined,
  { cycleId, key, name, dueOn, blind, isUnmaskingConfirmed }: SettingsRequest,
): Promise<void> {
  authorize(actor, "manageCycles");
  await db.$transaction(async (tx) => {
    await lockCycle(tx, cycleId);
    const rounds = await listRounds(cycleId, tx);
    const round = selectRound(rounds, key);
    await lockOpenRound(tx, round.id);
    if (round.blind && blind === false && !isUnmaskingConfirmed) throw new UserError("unmaskingUnconfirmed");
    if ([name, dueOn, blind].every((value) => value === undefined)) return;
    const otherRounds = rounds.filter((other) => other !== round);
    const data = {
      name: name === undefined ? undefined : buildRoundName(name, otherRounds),
      dueOn: dueOn === undefined ? undefined : parseDay(dueOn),
      blind,
    };
    await tx.round.update({ where: { id: round.id }, data });
    const detail = { roundId: round.id, change: "settings", isRenamed: name ? true : undefined, dueOn, blind };
    await writeAuditEvent(actor, "changed", "round", { cycleId, detail }, tx);
  });
}

/**
 * Appends a version of an open round's scorecard form, unless it equals the current one. If `baseVersion` is stale, it
 * saves nothing and returns the current form as `conflict`.
 */
export async function saveRoundForm(
  actor: Actor | undefined,
  { cycleId, key, baseVersion, weights: requestedWeights, briefing }: FormRequest,
): Promise<{ conflict?: RoundForm }> {
  authorize(actor, "manageCycles");
  const competencyIds = listAllCompetencies(await listTalentVersions(cycleId)).map(({ id }) => id);
  // Weight 1 is the default, so it is not stored.
  const weights = Object.fromEntries(Object.entries(requestedWeights).filter(([, weight]) => weight !== 1));
  return db.$transaction(async (tx) => {
    await lockCycle(tx, cycleId);
    const { id: roundId } = await requireRound(cycleId, key, tx);
    await lockOpenRound(tx, roundId);
    const unknownId = Object.keys(requestedWeights).find((id) => !competencyIds.includes(id));
    if (unknownId !== undefined) throw new UserError("unknownFormCompetency", { id: unknownId });
    const current = await getCurrentForm(roundId, tx);
    if (current.briefing === briefing && isDeepStrictEqual(current.weights, weights)) return {};
    if (current.version !== baseVersion) return { conflict: current };
    const version = baseVersion + 1;
    await tx.roundForm.create({ data: { roundId, version, weights, briefing } });
    await writeAuditEvent(actor, "changed", "round", { cycleId, detail: { roundId, change: "form", version } }, tx);
    return {};
  });
}
