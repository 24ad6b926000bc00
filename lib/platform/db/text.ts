import { z } from "zod";

/** Returns a schema that normalizes user input to NFC and removes what Postgres rejects: NUL and lone surrogates. */
export const createUserTextSchema = (maxLength: number): z.ZodString =>
  z
    .string()
    .max(maxLength)
    .overwrite((text) => text.toWellFormed().replaceAll("\0", "").normalize("NFC"));
