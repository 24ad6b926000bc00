import pino from "pino";

/** An error's message can quote the data that caused it, so only its type, code and stack frames are kept. */
function serializeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack?.split("\n").filter((line) => /^ +at .*:\d+\)?$/.test(line));
  return { type: error.name, code: "code" in error ? error.code : undefined, frames };
}

/** Logs hold ids, never essays. */
export const log = pino(
  { base: undefined, serializers: { error: serializeError } },
  pino.destination({ fd: 2, sync: true }),
);
