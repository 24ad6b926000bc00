import { findDisclosure } from "#engines/policy/disclosures";
import { createViolationIf, type Violation } from "./violation.ts";

/** A protected trait is not repeated, even where the applicant volunteered it. */
export function checkDisclosure(text: string): Violation[] {
  const disclosure = findDisclosure(text);
  return createViolationIf(disclosure, "private", `Leave out the applicant's private life ("${disclosure}").`);
}
