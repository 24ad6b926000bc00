import { z } from "zod";
import { ALL_STAGES, type Temperatures } from "#engines/model/temperatures";
import { PROMPT_STAGES } from "#prompts/all";

const MAX_TEMPERATURE = 2;
const ENTRY = /^(?:(?<stage>[^=\s]+)\s*=\s*)?(?<value>\d+(?:\.\d+)?|\.\d+)$/;

/** Parses a list such as `0.8,verify=0.2`. A number without a stage name applies to all other stages. */
export const temperaturesSchema = z.string().transform((text, context): Temperatures => {
  const temperatures: Temperatures = {};
  for (const entry of text.split(",").flatMap((part) => part.trim() || [])) {
    const { stage, value } = entry.match(ENTRY)?.groups ?? {};
    if (!value || Number(value) > MAX_TEMPERATURE)
      context.addIssue(`has "${entry}", but each entry must be a number from 0 to ${MAX_TEMPERATURE}, or STAGE=number`);
    else if (stage && !PROMPT_STAGES.includes(stage))
      context.addIssue(`has the unknown stage "${stage}"; the stages are ${PROMPT_STAGES.join(", ")}`);
    else if (Object.hasOwn(temperatures, stage ?? ALL_STAGES))
      context.addIssue(`has more than one value for ${stage ?? "all stages"}`);
    else temperatures[stage ?? ALL_STAGES] = Number(value);
  }
  return temperatures;
});
