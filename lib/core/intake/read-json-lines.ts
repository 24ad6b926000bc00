import { readFileSync } from "node:fs";
import { z } from "zod";
import { UserError } from "#lib/platform/errors/user-error";

/** Every line, or an error that names the first bad one. */
export function readJsonLines<T>(path: string, schema: z.ZodType<T>): T[] {
  return new TextDecoder()
    .decode(readFileSync(path))
    .split("\n")
    .flatMap((line, index) => {
      try {
        return line.trim() ? [schema.parse(JSON.parse(line))] : [];
      } catch (error) {
        const problem =
          error instanceof z.ZodError
            ? error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ")
            : "it is not JSON";
        throw new UserError("badLine", { line: index + 1, path, problem });
      }
    });
}
