-- Standard names for tables, columns, indexes and constraints.
ALTER TABLE "Applicant" RENAME COLUMN code TO "externalId";
ALTER TABLE "Applicant" RENAME COLUMN held TO "alignmentBlocked";
ALTER TABLE "ApplicantTally" RENAME COLUMN held TO "alignmentBlocked";
ALTER INDEX "Applicant_code_idx" RENAME TO "Applicant_externalId_idx";
ALTER INDEX "Applicant_cycleId_code_key" RENAME TO "Applicant_cycleId_externalId_key";
ALTER INDEX "Applicant_cycleId_held_idx" RENAME TO "Applicant_cycleId_alignmentBlocked_idx";

ALTER TABLE "QualityTally" RENAME TO "QualityCounter";
ALTER TABLE "QualityCounter" RENAME COLUMN "parts" TO "partCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "firstPass" TO "firstPassCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "refused" TO "rejectedCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "rescued" TO "recoveredCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "fallbacks" TO "fallbackCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "failed" TO "failedCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "removed" TO "removedCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "readings" TO "readingCount";
ALTER TABLE "QualityCounter" RENAME COLUMN "seconds" TO "readingSeconds";
ALTER TABLE "QualityCounter" RENAME CONSTRAINT "QualityTally_pkey" TO "QualityCounter_pkey";
ALTER TABLE "QualityCounter" RENAME CONSTRAINT "QualityTally_cycleId_fkey" TO "QualityCounter_cycleId_fkey";
ALTER INDEX "QualityTally_cycleId_model_prompts_stage_key" RENAME TO "QualityCounter_cycleId_model_prompts_stage_key";

ALTER TABLE "Annotation" RENAME COLUMN "tallyId" TO "counterId";
ALTER TABLE "Annotation" RENAME CONSTRAINT "Annotation_tallyId_fkey" TO "Annotation_counterId_fkey";
ALTER INDEX "Annotation_tallyId_kind_retractedAt_idx" RENAME TO "Annotation_counterId_kind_retractedAt_idx";

ALTER TABLE "CaseView" RENAME TO "ReviewerPreDecision";
ALTER TABLE "ReviewerPreDecision" RENAME CONSTRAINT "CaseView_pkey" TO "ReviewerPreDecision_pkey";
ALTER TABLE "ReviewerPreDecision" RENAME CONSTRAINT "CaseView_applicantId_fkey" TO "ReviewerPreDecision_applicantId_fkey";

-- Postgres 18 names each NOT NULL constraint after its table and column. Earlier versions have no such rows.
DO $$
DECLARE
  renamed record;
BEGIN
  FOR renamed IN
    SELECT relname, conname, format('%s_%s_not_null', relname, attname) AS new_name
    FROM pg_constraint JOIN pg_class t ON t.oid = conrelid JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
    WHERE contype = 'n' AND conname <> format('%s_%s_not_null', relname, attname) AND conrelid = ANY(
      ARRAY['"Applicant"', '"ApplicantTally"', '"QualityCounter"', '"ReviewerPreDecision"']::regclass[])
  LOOP
    EXECUTE format('ALTER TABLE %I RENAME CONSTRAINT %I TO %I', renamed.relname, renamed.conname, renamed.new_name);
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION tally_of(a "Applicant", sign int) RETURNS "ApplicantTally" LANGUAGE sql IMMUTABLE AS $$
  SELECT NULL::uuid, NULL::uuid, a."cycleId", a."roleId", a.outcome, a."talentModelId", a."alignmentBlocked", a."optedOut", a."awaitsScreening",
    a."documentsDecision", a."interviewsDecision", a."documentsReading", a."interviewsReading", sign
$$;

CREATE OR REPLACE FUNCTION add_to_tally(changes "ApplicantTally"[]) RETURNS void LANGUAGE plpgsql STRICT AS $$
DECLARE
  change "ApplicantTally";
  net int;
BEGIN
  FOR change IN
    SELECT gen_random_uuid(), NULL, "cycleId", "roleId", outcome, "talentModelId", "alignmentBlocked", "optedOut", "awaitsScreening",
      "documentsDecision", "interviewsDecision", "documentsReading", "interviewsReading", sum(applicants)
    FROM unnest(changes) GROUP BY 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 HAVING sum(applicants) <> 0
  LOOP
    change."group" = encode(substr(sha256(convert_to((to_jsonb(change) - '{id,applicants}'::text[])::text, 'UTF8')), 1, 16), 'hex');
    WITH earlier AS (
      DELETE FROM "ApplicantTally"
      WHERE id = ANY(ARRAY(SELECT id FROM "ApplicantTally" WHERE "group" = change."group" FOR UPDATE SKIP LOCKED))
      RETURNING applicants
    ) SELECT change.applicants + coalesce(sum(applicants), 0) INTO net FROM earlier;
    change.applicants = net;
    IF net <> 0 THEN INSERT INTO "ApplicantTally" SELECT change.*; END IF;
  END LOOP;
END $$;

-- The group hash covers the column names, so the counters are rebuilt.
DELETE FROM "ApplicantTally";
SELECT add_to_tally(ARRAY(SELECT tally_of(a, 1) FROM "Applicant" a));
