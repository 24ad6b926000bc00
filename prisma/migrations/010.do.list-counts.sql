-- Quicker built anew than kept up while every row moves.
DROP INDEX "SearchEntry_grams_idx";
ALTER TABLE "SearchEntry" ADD COLUMN "roleId" UUID, ADD COLUMN "position" INTEGER;
UPDATE "SearchEntry" SET "roleId" = a."roleId", position = a.position FROM "Applicant" a WHERE a.id = "applicantId";
ALTER TABLE "SearchEntry" ALTER COLUMN "roleId" SET NOT NULL, ALTER COLUMN "position" SET NOT NULL;
SET LOCAL maintenance_work_mem = '256MB';
CREATE INDEX "SearchEntry_grams_idx" ON "SearchEntry" USING GIN ("grams");

CREATE TABLE "ApplicantTally" (
    "id" UUID NOT NULL,
    "group" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "roleId" UUID NOT NULL,
    "outcome" "Outcome",
    "talentModelId" UUID,
    "held" BOOLEAN NOT NULL,
    "optedOut" BOOLEAN NOT NULL,
    "awaitsScreening" BOOLEAN NOT NULL,
    "documentsDecision" "Choice",
    "interviewsDecision" "Choice",
    "documentsReading" TEXT[],
    "interviewsReading" TEXT[],
    "applicants" INTEGER NOT NULL,

    CONSTRAINT "ApplicantTally_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "ApplicantTally_group_idx" ON "ApplicantTally"("group");
CREATE INDEX "ApplicantTally_roleId_idx" ON "ApplicantTally"("roleId");

-- What one applicant adds to the tally, or with -1 takes from it.
CREATE FUNCTION tally_of(a "Applicant", sign int) RETURNS "ApplicantTally" LANGUAGE sql IMMUTABLE AS $$
  SELECT NULL::uuid, NULL::uuid, a."cycleId", a."roleId", a.outcome, a."talentModelId", a.held, a."optedOut", a."awaitsScreening",
    a."documentsDecision", a."interviewsDecision", a."documentsReading", a."interviewsReading", sign
$$;

-- Folds each changed group into one row, passing over any row that another writer holds.
CREATE FUNCTION add_to_tally(changes "ApplicantTally"[]) RETURNS void LANGUAGE plpgsql STRICT AS $$
DECLARE
  change "ApplicantTally";
  net int;
BEGIN
  FOR change IN
    SELECT gen_random_uuid(), NULL, "cycleId", "roleId", outcome, "talentModelId", held, "optedOut", "awaitsScreening",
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

CREATE FUNCTION tally_changed_applicants() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' THEN
    PERFORM add_to_tally(ARRAY(SELECT tally_of(a, 1) FROM changed a UNION ALL SELECT tally_of(a, -1) FROM earlier a));
  ELSE
    PERFORM add_to_tally(ARRAY(SELECT tally_of(a, CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END) FROM changed a));
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER tally_inserted AFTER INSERT ON "Applicant" REFERENCING NEW TABLE AS changed
  EXECUTE FUNCTION tally_changed_applicants();
CREATE TRIGGER tally_updated AFTER UPDATE ON "Applicant" REFERENCING OLD TABLE AS earlier NEW TABLE AS changed
  EXECUTE FUNCTION tally_changed_applicants();
CREATE TRIGGER tally_deleted AFTER DELETE ON "Applicant" REFERENCING OLD TABLE AS changed
  EXECUTE FUNCTION tally_changed_applicants();

SELECT add_to_tally(array_agg(tally_of(a, 1))) FROM "Applicant" a GROUP BY "cycleId";
