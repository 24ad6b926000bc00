import type { Prisma, RoundEntry } from "#lib/platform/db/generated/client";
import type { AssignmentFacts, DerivedAssignment } from "./derive-entries.ts";

export interface EntryRow
  extends Pick<
    RoundEntry,
    "applicantId" | "roundId" | "roleId" | "choice" | "isActive" | "hasEnded" | "reviewStatuses"
  > {
  assignments: (AssignmentFacts & DerivedAssignment & { reviewerId: string; roleId: string })[];
}

export interface ApplicantEntries {
  id: string;
  roleId: string;
  position: number;
  entries: Omit<EntryRow, "applicantId">[];
}

/** Returns the stored entries of `applicantIds`, with the facts that `deriveEntries` needs. */
export const readEntries = (tx: Prisma.TransactionClient, applicantIds: string[]): Promise<ApplicantEntries[]> =>
  tx.$queryRaw`
    SELECT a.id, a."roleId", a.position, (
      SELECT coalesce(json_agg(entry), '[]') FROM (
        SELECT "roundId", "roleId", choice, "isActive", "hasEnded", "reviewStatuses", (
          SELECT coalesce(json_agg(assignment), '[]') FROM (
            SELECT s."reviewerId", s."roleId", status, "ratingDeviation", "hasCoReviewer",
              "assignedAt" IS NOT NULL AS "isAssigned", conflict IS NOT NULL AS "hasConflict",
              s."outdatedBy" IS NOT NULL AS "isOutdated", u.active AS "isReviewerActive", u.role AS "reviewerRole",
              (SELECT overall FROM "ScorecardSubmission" WHERE id = s."submissionId") AS overall,
              EXISTS (SELECT FROM "_CompanyToUser" WHERE "A" = r."companyId" AND "B" = u.id) AS "isCompanyMember"
            FROM "Assignment" s JOIN "User" u ON u.id = s."reviewerId"
            WHERE s."applicantId" = a.id AND s."roundId" = e."roundId"
          ) assignment
        ) AS assignments
        FROM "RoundEntry" e WHERE "applicantId" = a.id
      ) entry
    ) AS entries
    FROM "Applicant" a JOIN "Role" r ON r.id = a."roleId" WHERE a.id = ANY(${applicantIds}::uuid[])`;
