import { z } from "zod";
import { initializeDatabase } from "./initialize-database.ts";
import { parseOptions } from "./parse-options.ts";

const VERSION_ERROR = "must be a version number, from 1";
const versionSchema = z.object({
  result: z.coerce.number(VERSION_ERROR).int(VERSION_ERROR).positive(VERSION_ERROR).optional(),
});

export async function runReplay(
  id: string,
  options: { cycle?: string; result?: string; json?: boolean },
): Promise<void> {
  const { result: version } = parseOptions(versionSchema, options);
  await initializeDatabase();
  const { replayApplicant } = await import("#lib/features/appeals/replay-result");
  const {
    calls,
    analysis: _analysis,
    ...replayed
  } = await replayApplicant(id.normalize("NFC"), {
    cycle: options.cycle?.normalize("NFC"),
    version,
  });
  const { identical, missingCalls, differences, precedentPartIds } = replayed;
  const lines = [
    `Result ${replayed.version}, rebuilt from ${calls.length} journalled calls, ${identical ? "is identical" : "differs"}.`,
    ...differences.map(
      ({ part, stored, rebuilt }) =>
        `${part}\n  stored:  ${JSON.stringify(stored)}\n  rebuilt: ${JSON.stringify(rebuilt)}`,
    ),
  ];
  if (precedentPartIds.length)
    lines.push(
      `A precedent was since erased or withdrawn, so these parts cannot be rebuilt: ${precedentPartIds.join(", ")}.`,
    );
  if (differences.length > precedentPartIds.length && missingCalls)
    lines.push(`The journal lacks ${missingCalls} calls that this version makes. The prompts may have changed since.`);
  const output = options.json ? JSON.stringify({ id, calls: calls.length, ...replayed }) : lines.join("\n");
  process.stdout.write(`${output}\n`, () => process.exit(identical ? 0 : 1));
}
