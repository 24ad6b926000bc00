import type { Round } from "#lib/core/rounds/round";
import { UserError } from "#lib/platform/errors/user-error";

/** Returns `name` for both languages. Throws `roundNameTaken` if one of `otherRounds` has it in either. */
export function buildRoundName(name: string, otherRounds: Pick<Round, "name">[]): Round["name"] {
  const otherNames = otherRounds.flatMap((round) => Object.values(round.name));
  if (otherNames.some((other) => other.toLowerCase() === name.toLowerCase()))
    throw new UserError("roundNameTaken", { name });
  return { ko: name, en: name };
}
