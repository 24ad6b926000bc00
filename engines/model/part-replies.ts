import type { Call } from "./journal.ts";
import { parseValues } from "./parse-reply.ts";

/** The request line and reply of one journalled call, for one part. */
export interface PartReply {
  call: Call;
  part: string;
  key: string;
  /** The item's line in the task. */
  line: string;
  /** The values of all items in the reply, by reply key. */
  values: Record<string, unknown>;
}

/** Returns one entry per part in the reply of `call`, or an empty array if the reply cannot be parsed. */
export function listPartReplies(call: Call): PartReply[] {
  const values = call.outcome === "complete" ? parseValues(call.reply) : undefined;
  if (!values) return [];
  const lines = call.input.task.split("\n");
  return Object.entries(call.input.parts ?? {}).flatMap(([key, part]) => {
    const linePrefix = `"${key}": `;
    const line = lines.findLast((taskLine) => taskLine.startsWith(linePrefix))?.slice(linePrefix.length) ?? "";
    return key in values ? [{ call, part, key, line, values }] : [];
  });
}
