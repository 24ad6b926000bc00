import { UserError } from "./user-error.ts";

/** Returns `row`. Throws `notFound` if it is falsy, which includes a count of 0. */
export function requireFound<T>(row: T | null | undefined): T {
  if (!row) throw new UserError("notFound");
  return row;
}
