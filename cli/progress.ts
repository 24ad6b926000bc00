// Progress and outage output for long-running commands.
import cliProgress, { type GenericFormatter, Presets, SingleBar } from "cli-progress";
import { z } from "zod";
import type { ServerSettings } from "#engines/model/server";
import { parseOptions } from "./parse-options.ts";

// Node does not detect `Format` as a named export of this CommonJS module.
const { Format } = cliProgress;

const waitSchema = z.object({ wait: z.coerce.number("must be a number of seconds").min(0) });

export function createOutageOptions(waitOption: string): Pick<ServerSettings, "outageTimeoutMs" | "onOutage"> {
  const { wait } = parseOptions(waitSchema, { wait: waitOption });
  return {
    outageTimeoutMs: wait * 1000,
    onOutage: (isDown) =>
      console.error(
        isDown ? `\nThe model server is not answering. Waiting up to ${wait} s.` : "\nThe model server is back.",
      ),
  };
}

/** `unit` in the bar's payload overrides `defaultUnit`. The time left is omitted until there is an estimate. */
export function createProgressBar(defaultUnit = "applicants"): SingleBar & Disposable {
  const format: GenericFormatter = (options, { progress, value, total, eta }, { unit = defaultUnit }) => {
    const timeLeft = value > 0 && eta > 0 ? `, ${Format.TimeFormat(eta, options, 1)} left` : "";
    return `${Format.BarFormat(progress, options)} ${value}/${total} ${unit}${timeLeft}`;
  };
  const bar = new SingleBar(
    { format, noTTYOutput: true, notTTYSchedule: 10_000, etaBuffer: 200, linewrap: true },
    Presets.shades_classic,
  );
  return Object.assign(bar, { [Symbol.dispose]: () => bar.stop() });
}
