import { z } from "zod";

export const callSchema = z.object({
  /** See `computeCallKey`. */
  key: z.string(),
  revision: z.string(),
  stage: z.string(),
  attempt: z.int(),
  sample: z.int(),
  promptVersion: z.string(),
  model: z.string(),
  /** The values that were sent. */
  settings: z.object({ temperature: z.number(), maxTokens: z.int(), effort: z.string(), seed: z.int() }),
  /** The essay as answer and sentence indices, and the task verbatim. */
  input: z.object({
    answers: z.array(z.int()),
    /** Set if only some sentences of `answers` were sent. */
    sentences: z.array(z.int()).optional(),
    task: z.string(),
    /** Maps each reply key to a part id. */
    parts: z.record(z.string(), z.string()).optional(),
  }),
  /**
   * Only a `complete` reply is parsed. `outage` marks an invalid reply from a server that also failed its health check.
   */
  outcome: z.enum(["complete", "cut-off", "empty", "too-long", "outage"]),
  /**
   * What exhausted the limit in a `cut-off` or `too-long` call. If unset, the batch did. A resumed run and a replay
   * choose their next call from this value, because they do not have what the client had learned.
   */
  limitedBy: z.enum(["reasoning", "essay"]).nullish(),
  reply: z.string(),
  promptTokens: z.int(),
  /** Null if the server does not report it. */
  cachedTokens: z.int().nullable(),
  outputTokens: z.int(),
  /** The part of `outputTokens` that was reasoning. Null or absent if the server does not report it. */
  reasoningTokens: z.int().nullish(),
});
export type Call = z.infer<typeof callSchema>;

/** The append-only log of one applicant's model calls. */
export interface Journal {
  read(): Promise<Call[]>;
  append(call: Call): Promise<void>;
}

/** Returns an in-memory journal that reads from and appends to `calls`. */
export function createMemoryJournal(calls: Call[] = []): Journal & { calls: Call[] } {
  return { calls, read: async () => [...calls], append: async (call) => void calls.push(call) };
}
