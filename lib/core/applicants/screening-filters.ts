import { APPLICANT_CHOICES } from "#lib/core/rounds/choices";
import type { Gate, Prisma } from "#lib/platform/db/generated/client";

/** A decision that was made without a sign-off, such as while screening was off, permanently ends an open case. */
const UNDECIDED_FILTER: Prisma.ApplicantWhereInput = { decisions: { none: { choice: { notIn: APPLICANT_CHOICES } } } };

/** Matches the applicants of a screened role that a run must screen: undecided, and not yet signed off. */
export const NEEDS_SCREENING_FILTER: Prisma.ApplicantWhereInput = {
  AND: [UNDECIDED_FILTER, { OR: [{ screeningCase: null }, { screeningCase: { gate: "signOff" } }] }],
};

/** Matches the applicants whose decision must come from a sign-off. */
export const AWAITING_APPROVAL_FILTER: Prisma.ApplicantWhereInput = {
  optedOut: false,
  role: { rubricId: { not: null } },
  AND: [UNDECIDED_FILTER, { OR: [{ screeningCase: null }, { screeningCase: { gate: { not: "closed" } } }] }],
};

/** Matches the applicants whose case is closed, or is waiting at `gate`. */
export const buildGateFilter = (gate: Gate): Prisma.ApplicantWhereInput => ({
  ...(gate === "closed" ? { optedOut: false } : AWAITING_APPROVAL_FILTER),
  // A withdrawal needs no sign-off, but reversing it does. Until then the case is not waiting.
  decisions: gate === "closed" ? undefined : { none: {} },
  screeningCase: { gate },
});
