import { z } from "zod";

export const encodeCursor = (position: unknown): string => Buffer.from(JSON.stringify(position)).toString("base64url");

/**
 * Returns a schema that decodes an opaque cursor. A cursor encodes a `position`, so it stays valid if its row is
 * erased.
 */
export function createCursorSchema<T>(position: z.ZodType<T>): z.ZodType<T | undefined, string | undefined> {
  return z
    .string()
    .transform((cursor, context) => {
      try {
        return position.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
      } catch {
        context.addIssue("Not a cursor of this list");
        return z.NEVER;
      }
    })
    .optional()
    .describe("An earlier reply's `next`.");
}
