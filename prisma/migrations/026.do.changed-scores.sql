-- A decision is also outdated by a later change of the applicant's score.
CREATE TYPE "BasisChange" AS ENUM ('score', 'text', 'role');
ALTER TABLE "RoundEntry" ALTER COLUMN "outdatedBy" TYPE "BasisChange" USING "outdatedBy"::text::"BasisChange";
ALTER TABLE "RoundEntryCounter" ALTER COLUMN "outdatedBy" TYPE "BasisChange" USING "outdatedBy"::text::"BasisChange";
