-- Rebuilds rounds, scorecards and decisions as rows: "Round", "RoundEntry", "Assignment" and "ScorecardSubmission".

CREATE TEMPORARY TABLE old_round AS SELECT id, "cycleId", kind::text AS key, "dueOn" FROM "Round";
CREATE TEMPORARY TABLE old_scorecard AS SELECT *, round::text AS key FROM "Scorecard";
CREATE TEMPORARY TABLE old_decision AS SELECT *, round::text AS key FROM "Decision";
CREATE TEMPORARY TABLE old_kit AS TABLE "Kit";
CREATE TEMPORARY TABLE old_entry AS
  SELECT id AS "applicantId", "cycleId", "roleId", position, key, choice::text,
    key = 'documents' OR "documentsDecision" IS NOT DISTINCT FROM 'advance' AS "isActive",
    coalesce("documentsDecision" = 'decline' OR "documentsDecision" = 'advance' AND "interviewsDecision" = 'decline', false) AS "hasEnded"
  FROM "Applicant", LATERAL (VALUES ('documents', "documentsDecision"), ('interviews', "interviewsDecision")) rounds (key, choice);
ALTER TABLE old_scorecard DROP COLUMN round;
ALTER TABLE old_decision DROP COLUMN round;

DROP FUNCTION tally_of, add_to_tally, tally_changed_applicants, recount_cards, recount_changed_cards,
  recount_moved_applicant, queue_finished_run, queue_recorded_decisions CASCADE;
DROP TABLE "Round", "Scorecard", "Decision", "Kit", "CountedCard", "ReaderTally", "ApplicantTally";
DROP TYPE "RoundKind";
ALTER TABLE "Applicant" DROP COLUMN "documentsDecision", DROP COLUMN "interviewsDecision",
  DROP COLUMN "documentsReading", DROP COLUMN "interviewsReading";

CREATE TYPE "RoundKind" AS ENUM ('review', 'assessment', 'interview');
CREATE TYPE "RoundState" AS ENUM ('open', 'closed');
CREATE TYPE "DecisionChoice" AS ENUM ('advance', 'hold', 'waitlist', 'decline', 'withdrawn', 'noShow');
CREATE TYPE "ApplicationChange" AS ENUM ('text', 'role');
CREATE TYPE "AssignmentStatus" AS ENUM ('outdated', 'pending', 'submitted', 'conflict', 'orphaned');
CREATE TABLE "ApplicantCounter" (
    "id" UUID NOT NULL,
    "groupHash" UUID NOT NULL,
    "count" INTEGER NOT NULL,
    "cycleId" UUID NOT NULL,
    "roleId" UUID NOT NULL,
    "outcome" "Outcome",
    "talentModelId" UUID,
    "alignmentBlocked" BOOLEAN NOT NULL,
    "optedOut" BOOLEAN NOT NULL,
    "awaitsScreening" BOOLEAN NOT NULL,

    CONSTRAINT "ApplicantCounter_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "RoundEntryCounter" (
    "id" UUID NOT NULL,
    "groupHash" UUID NOT NULL,
    "count" INTEGER NOT NULL,
    "roundId" UUID NOT NULL,
    "roleId" UUID NOT NULL,
    "isActive" BOOLEAN NOT NULL,
    "reviewStatuses" TEXT[],
    "choice" "DecisionChoice",
    "override" BOOLEAN NOT NULL,
    "outdatedBy" "ApplicationChange",

    CONSTRAINT "RoundEntryCounter_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "AssignmentCounter" (
    "id" UUID NOT NULL,
    "groupHash" UUID NOT NULL,
    "count" INTEGER NOT NULL,
    "roundId" UUID NOT NULL,
    "roleId" UUID NOT NULL,
    "reviewerId" TEXT NOT NULL,
    "status" "AssignmentStatus",
    "hasCoReviewer" BOOLEAN NOT NULL,
    "ratingDeviation" DECIMAL(16,8) NOT NULL,

    CONSTRAINT "AssignmentCounter_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Round" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "name" JSONB NOT NULL,
    "kind" "RoundKind" NOT NULL,
    "position" INTEGER NOT NULL,
    "state" "RoundState" NOT NULL DEFAULT 'open',
    "dueOn" DATE,
    "blind" BOOLEAN NOT NULL,

    CONSTRAINT "Round_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "RoundForm" (
    "id" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "weights" JSONB NOT NULL DEFAULT '{}',
    "briefing" TEXT NOT NULL DEFAULT '',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RoundForm_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "RoundEvent" (
    "id" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "state" "RoundState" NOT NULL,
    "approver" TEXT,
    "reason" TEXT NOT NULL,
    "unfinished" JSONB,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RoundEvent_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "RoundEntry" (
    "applicantId" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "roleId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "isActive" BOOLEAN NOT NULL DEFAULT true,
    "hasEnded" BOOLEAN NOT NULL DEFAULT false,
    "reviewStatuses" TEXT[] DEFAULT ARRAY['unassigned']::TEXT[],
    "choice" "DecisionChoice",
    "override" BOOLEAN NOT NULL DEFAULT false,
    "outdatedBy" "ApplicationChange",
    "score" DOUBLE PRECISION,

    CONSTRAINT "RoundEntry_pkey" PRIMARY KEY ("applicantId","roundId")
);

CREATE TABLE "AssessmentScore" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "score" DOUBLE PRECISION,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AssessmentScore_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Decision" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "choice" "DecisionChoice" NOT NULL,
    "reason" TEXT NOT NULL,
    "override" BOOLEAN NOT NULL,
    "basis" JSONB NOT NULL,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Kit" (
    "applicantId" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "day" DATE,
    "questions" JSONB NOT NULL,
    "version" INTEGER NOT NULL,

    CONSTRAINT "Kit_pkey" PRIMARY KEY ("applicantId","roundId")
);

CREATE TABLE "Assignment" (
    "applicantId" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "reviewerId" TEXT NOT NULL,
    "assignedAt" TIMESTAMPTZ(3),
    "conflict" TEXT,
    "conflictAt" TIMESTAMPTZ(3),
    "draft" JSONB,
    "hasDraftContent" BOOLEAN NOT NULL DEFAULT false,
    "version" INTEGER NOT NULL DEFAULT 0,
    "clientTabId" TEXT,
    "sequence" INTEGER NOT NULL DEFAULT 0,
    "submissionId" UUID,
    "outdatedBy" "ApplicationChange",
    "roleId" UUID NOT NULL,
    "status" "AssignmentStatus",
    "ratingDeviation" DECIMAL(16,8) NOT NULL DEFAULT 0,
    "hasCoReviewer" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Assignment_pkey" PRIMARY KEY ("applicantId","roundId","reviewerId")
);

CREATE TABLE "ScorecardSubmission" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "roundId" UUID NOT NULL,
    "reviewerId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "overall" INTEGER NOT NULL,
    "revisionId" UUID NOT NULL,
    "resultId" UUID,
    "talentModelId" UUID NOT NULL,
    "formId" UUID NOT NULL,
    "revisionHash" TEXT NOT NULL,
    "firstSubmittedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ScorecardSubmission_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "ApplicantCounter_groupHash_idx" ON "ApplicantCounter"("groupHash");
CREATE INDEX "ApplicantCounter_roleId_idx" ON "ApplicantCounter"("roleId");
CREATE INDEX "RoundEntryCounter_groupHash_idx" ON "RoundEntryCounter"("groupHash");
CREATE INDEX "RoundEntryCounter_roundId_idx" ON "RoundEntryCounter"("roundId");
CREATE INDEX "AssignmentCounter_groupHash_idx" ON "AssignmentCounter"("groupHash");
CREATE INDEX "AssignmentCounter_roundId_idx" ON "AssignmentCounter"("roundId");
CREATE UNIQUE INDEX "Round_cycleId_key_key" ON "Round"("cycleId", "key");
CREATE UNIQUE INDEX "RoundForm_roundId_version_key" ON "RoundForm"("roundId", "version");
CREATE INDEX "RoundEvent_roundId_createdAt_idx" ON "RoundEvent"("roundId", "createdAt");
CREATE INDEX "RoundEntry_roundId_position_idx" ON "RoundEntry"("roundId", "position");
CREATE INDEX "RoundEntry_roundId_roleId_position_idx" ON "RoundEntry"("roundId", "roleId", "position");
CREATE INDEX "RoundEntry_roundId_choice_position_idx" ON "RoundEntry"("roundId", "choice", "position");
CREATE INDEX "AssessmentScore_applicantId_roundId_createdAt_idx" ON "AssessmentScore"("applicantId", "roundId", "createdAt");
CREATE INDEX "Decision_applicantId_roundId_createdAt_idx" ON "Decision"("applicantId", "roundId", "createdAt");
CREATE INDEX "Decision_roundId_idx" ON "Decision"("roundId");
CREATE INDEX "Kit_roundId_day_idx" ON "Kit"("roundId", "day");
CREATE UNIQUE INDEX "Assignment_submissionId_key" ON "Assignment"("submissionId");
CREATE INDEX "Assignment_reviewerId_roundId_assignedAt_idx" ON "Assignment"("reviewerId", "roundId", "assignedAt");
CREATE INDEX "Assignment_roundId_idx" ON "Assignment"("roundId");
CREATE INDEX "ScorecardSubmission_formId_idx" ON "ScorecardSubmission"("formId");
CREATE UNIQUE INDEX "ScorecardSubmission_applicantId_roundId_reviewerId_version_key" ON "ScorecardSubmission"("applicantId", "roundId", "reviewerId", "version");

-- With free space for a second version of every row, updating a whole round's statuses rewrites no index.
ALTER TABLE "RoundEntry" SET (fillfactor = 45);
-- With every reviewer in the statistics, the planner knows who has no assignments.
ALTER TABLE "Assignment" ALTER COLUMN "reviewerId" SET STATISTICS 1000;

-- Adds the statement's changes to the counters. A numeric column is summed, and the others form the group. It skips
-- counter rows that another transaction has locked, so writers never block each other.
CREATE FUNCTION update_counters() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  counter_table text = format('%I', TG_TABLE_NAME || 'Counter');
  group_columns text;
  sum_columns text;
  signed_sums text;
  total_sums text;
BEGIN
  SELECT string_agg(format('%I', attname), ', ' ORDER BY attnum) FILTER (WHERE NOT is_summed),
    string_agg(format(', %I', attname), '' ORDER BY attnum) FILTER (WHERE is_summed),
    string_agg(format(', sum(sign * %1$I) AS %1$I', attname), '' ORDER BY attnum) FILTER (WHERE is_summed),
    string_agg(format(', sum(%I)', attname), '' ORDER BY attnum) FILTER (WHERE is_summed)
  INTO group_columns, sum_columns, signed_sums, total_sums
  FROM pg_attribute, LATERAL (SELECT atttypid = 'numeric'::regtype AS is_summed) kind
  WHERE attrelid = counter_table::regclass AND attnum > 0 AND NOT attisdropped AND attname NOT IN ('id', 'groupHash', 'count');

  EXECUTE format($sql$
    WITH deltas AS (
      SELECT encode(substr(sha256(convert_to(ROW(%2$s)::text, 'UTF8')), 1, 16), 'hex')::uuid AS "groupHash", %2$s, sum(sign) AS count %4$s
      FROM (%6$s) signed GROUP BY %2$s
    ), changes AS (
      SELECT * FROM deltas WHERE 0 <> ANY(ARRAY[count %3$s])
    ), merged AS (
      DELETE FROM %1$s WHERE id = ANY(ARRAY(
        SELECT id FROM %1$s WHERE "groupHash" = ANY(ARRAY(SELECT "groupHash" FROM changes)) FOR UPDATE SKIP LOCKED
      )) RETURNING "groupHash", %2$s, count %3$s
    )
    INSERT INTO %1$s (id, "groupHash", %2$s, count %3$s)
    SELECT gen_random_uuid(), "groupHash", %2$s, sum(count) %5$s FROM (TABLE changes UNION ALL TABLE merged) parts
    GROUP BY "groupHash", %2$s HAVING 0 <> ANY(ARRAY[sum(count) %5$s])$sql$,
    counter_table, group_columns, sum_columns, signed_sums, total_sums,
    concat_ws(' UNION ALL ',
      CASE WHEN TG_OP <> 'DELETE' THEN 'SELECT 1 AS sign, * FROM new_rows' END,
      CASE WHEN TG_OP <> 'INSERT' THEN 'SELECT -1 AS sign, * FROM old_rows' END));
  RETURN NULL;
END $$;

CREATE TRIGGER count_inserted AFTER INSERT ON "Applicant" REFERENCING NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_updated AFTER UPDATE ON "Applicant" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_deleted AFTER DELETE ON "Applicant" REFERENCING OLD TABLE AS old_rows
  EXECUTE FUNCTION update_counters();

CREATE TRIGGER count_inserted AFTER INSERT ON "RoundEntry" REFERENCING NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_updated AFTER UPDATE ON "RoundEntry" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_deleted AFTER DELETE ON "RoundEntry" REFERENCING OLD TABLE AS old_rows
  EXECUTE FUNCTION update_counters();

CREATE TRIGGER count_inserted AFTER INSERT ON "Assignment" REFERENCING NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_updated AFTER UPDATE ON "Assignment" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_deleted AFTER DELETE ON "Assignment" REFERENCING OLD TABLE AS old_rows
  EXECUTE FUNCTION update_counters();

CREATE TRIGGER append_only BEFORE UPDATE ON "Decision" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "ScorecardSubmission" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "AssessmentScore" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "RoundForm" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "RoundEvent" EXECUTE FUNCTION refuse_update();

INSERT INTO "Round" (id, "cycleId", key, name, kind, position, "dueOn", blind)
SELECT coalesce(o.id, gen_random_uuid()), c.id, d.key, d.name::jsonb, d.kind::"RoundKind", d.position, o."dueOn", c.blind
FROM "Cycle" c CROSS JOIN (VALUES
  ('documents', '{"ko": "서류 전형", "en": "Documents"}', 'review', 1),
  ('interviews', '{"ko": "면접 전형", "en": "Interviews"}', 'interview', 2)
) d (key, name, kind, position) LEFT JOIN old_round o ON o."cycleId" = c.id AND o.key = d.key;

INSERT INTO "RoundForm" (id, "roundId", version, "createdAt")
SELECT gen_random_uuid(), r.id, 1, c."createdAt" FROM "Round" r JOIN "Cycle" c ON c.id = r."cycleId";

INSERT INTO "Kit" ("applicantId", "roundId", day, questions, version)
SELECT a.id, r.id, day, questions, version
FROM old_kit JOIN "Applicant" a ON a.id = "applicantId" JOIN "Round" r ON r."cycleId" = a."cycleId" AND key = 'interviews';

-- What a person saw was not stored, so it is inferred: the latest version that existed at the time.
CREATE FUNCTION pg_temp.find_revision(applicant uuid, at timestamptz) RETURNS TABLE (id uuid, version int, hash text, role text)
LANGUAGE sql STABLE AS $$
  SELECT id, version, hash, role FROM "Revision" WHERE "applicantId" = applicant AND ("createdAt" <= at OR version = 1)
  ORDER BY version DESC LIMIT 1
$$;
CREATE FUNCTION pg_temp.find_result(revision uuid, at timestamptz) RETURNS uuid LANGUAGE sql STABLE AS $$
  SELECT id FROM "Result" WHERE "revisionId" = revision AND "createdAt" <= at ORDER BY version DESC LIMIT 1
$$;
CREATE FUNCTION pg_temp.find_talent_model(cycle uuid, at timestamptz) RETURNS uuid LANGUAGE sql STABLE AS $$
  SELECT id FROM "TalentModel" WHERE "cycleId" = cycle AND ("createdAt" <= at OR version = 1) ORDER BY version DESC LIMIT 1
$$;
CREATE FUNCTION pg_temp.was_opted_out(applicant uuid, at_time timestamptz) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT coalesce((
    SELECT detail -> 'optedOut' = 'true' FROM "AuditEvent"
    WHERE "applicantId" = applicant AND subject = 'optOut' AND at <= at_time ORDER BY id DESC LIMIT 1
  ), false)
$$;
-- Compares two revisions. A first CV replaces nothing.
CREATE FUNCTION pg_temp.find_change(old_id uuid, new_id uuid) RETURNS "ApplicationChange" LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN old_id <> new_id THEN (
    SELECT CASE WHEN o.role <> n.role THEN 'role'
      WHEN jsonb_path_query_array(o.answers, '$[*].text') <> jsonb_path_query_array(n.answers,
        CASE WHEN o.answers @? '$[*] ? (@.kind == "cv")' THEN '$[*].text' ELSE '$[*] ? (@.kind != "cv").text' END::jsonpath)
      THEN 'text' END::"ApplicationChange"
    FROM "Revision" o, "Revision" n WHERE o.id = old_id AND n.id = new_id
  ) END
$$;

-- An amendment overwrote the first submission, so only its time is known.
INSERT INTO "ScorecardSubmission" (id, "applicantId", "roundId", "reviewerId", version, content, overall, "revisionId",
  "revisionHash", "resultId", "talentModelId", "formId", "firstSubmittedAt", "createdAt")
SELECT gen_random_uuid(), s."applicantId", r.id, "readerId", CASE WHEN "amendedAt" IS NULL THEN 1 ELSE 2 END, content, overall,
  v.id, v.hash, CASE WHEN NOT pg_temp.was_opted_out(s."applicantId", at) THEN pg_temp.find_result(v.id, at) END,
  pg_temp.find_talent_model(s."cycleId", at), f.id, CASE WHEN "amendedAt" IS NOT NULL THEN "submittedAt" END, at
FROM old_scorecard s JOIN "Round" r USING ("cycleId", key) JOIN "RoundForm" f ON f."roundId" = r.id,
  coalesce("amendedAt", "submittedAt") at, pg_temp.find_revision(s."applicantId", at) v
WHERE "submittedAt" IS NOT NULL;
ANALYZE "ScorecardSubmission", old_scorecard, old_decision, old_entry;

INSERT INTO "Decision" (id, "applicantId", "roundId", choice, reason, override, "authorId", "createdAt", basis)
SELECT d.id, a.id, r.id, d.choice::text::"DecisionChoice", reason, override, "authorId", d."createdAt", jsonb_build_object(
  'revisionId', v.id,
  'resultId', CASE WHEN NOT opted_out THEN pg_temp.find_result(v.id, d."createdAt") END,
  'talentModelId', pg_temp.find_talent_model(a."cycleId", d."createdAt"),
  'submissionIds', coalesce(submissions.ids, '{}'),
  'outdatedSubmissionIds', coalesce(submissions.outdated_ids, '{}'),
  -- Attaching a CV moved annotations to the newer revision.
  'annotationIds', ARRAY(
    SELECT n.id FROM "Revision" later JOIN "Annotation" n ON n."revisionId" = later.id
    WHERE later."applicantId" = a.id AND later.version >= v.version AND NOT opted_out AND n.kind NOT IN ('helpful', 'unhelpful')
      AND n."createdAt" <= d."createdAt" AND coalesce(n."retractedAt" > d."createdAt", true) ORDER BY n."createdAt"),
  'flags', '[]'::jsonb, 'score', NULL, 'optedOut', opted_out, 'role', v.role, 'company', c.name, 'isReconstructed', true)
FROM old_decision d JOIN "Applicant" a ON a.id = d."applicantId" JOIN "Round" r USING ("cycleId", key)
  JOIN "Role" o ON o.id = a."roleId" JOIN "Company" c ON c.id = o."companyId",
  pg_temp.find_revision(a.id, d."createdAt") v, pg_temp.was_opted_out(a.id, d."createdAt") opted_out,
  LATERAL (
    SELECT array_agg(id ORDER BY "reviewerId") AS ids,
      array_agg(id ORDER BY "reviewerId") FILTER (WHERE pg_temp.find_change("revisionId", v.id) IS NOT NULL) AS outdated_ids
    FROM "ScorecardSubmission" s WHERE s."applicantId" = a.id AND s."roundId" = r.id AND s."createdAt" <= d."createdAt"
  ) submissions;

-- The derived columns, by the rules that `deriveEntries` has at this version.
INSERT INTO "Assignment" ("applicantId", "roundId", "reviewerId", "roleId", "assignedAt", conflict, draft, "hasDraftContent",
  version, "clientTabId", sequence, "submissionId", "outdatedBy", status, "hasCoReviewer", "ratingDeviation")
SELECT "applicantId", "roundId", "readerId", "roleId", "assignedAt", conflict, content, begun, version, writer, sequence,
  "submissionId", change, status, is_compared,
  CASE WHEN is_compared THEN overall - (rating_sum - overall)::numeric / (rating_count - 1) ELSE 0 END
FROM (
  SELECT *, count(*) FILTER (WHERE status = 'submitted') OVER entry AS rating_count,
    sum(overall) FILTER (WHERE status = 'submitted') OVER entry AS rating_sum
  FROM (
    SELECT s.*, r.id AS "roundId", e."roleId", n.id AS "submissionId", change, CASE
      WHEN NOT e."isActive" THEN NULL
      WHEN conflict IS NOT NULL THEN 'conflict'
      WHEN n.id IS NOT NULL AND change IS NULL THEN 'submitted'
      WHEN e."hasEnded" THEN NULL
      WHEN NOT u.active OR u.role = 'recruiter' AND NOT EXISTS (SELECT FROM "_CompanyToUser" WHERE "A" = o."companyId" AND "B" = u.id)
        THEN CASE WHEN "assignedAt" IS NOT NULL THEN 'orphaned' END
      WHEN n.id IS NOT NULL THEN 'outdated'
      WHEN "assignedAt" IS NOT NULL THEN 'pending' END::"AssignmentStatus" AS status
    FROM old_scorecard s JOIN "Round" r USING ("cycleId", key)
      JOIN old_entry e ON e."applicantId" = s."applicantId" AND e.key = s.key
      JOIN "Role" o ON o.id = e."roleId" JOIN "User" u ON u.id = "readerId"
      LEFT JOIN "ScorecardSubmission" n ON (n."applicantId", n."roundId", n."reviewerId") = (s."applicantId", r.id, u.id),
      pg_temp.find_revision(s."applicantId", 'infinity') v, pg_temp.find_change(n."revisionId", v.id) change
  ) statuses WINDOW entry AS (PARTITION BY "applicantId", "roundId")
) sums, coalesce(status = 'submitted' AND rating_count > 1, false) is_compared;
ANALYZE "Assignment", "Decision";

INSERT INTO "RoundEntry" ("applicantId", "roundId", "roleId", position, "isActive", "hasEnded", choice, override, "outdatedBy", "reviewStatuses")
SELECT e."applicantId", r.id, e."roleId", e.position, "isActive", "hasEnded", e.choice::"DecisionChoice", coalesce(d.override, false),
  pg_temp.find_change((d.basis ->> 'revisionId')::uuid, v.id),
  CASE WHEN "isActive" THEN array_remove(ARRAY[
    CASE WHEN NOT "hasEnded" AND staffed_count = 0 THEN 'unassigned' END,
    CASE WHEN pending_count > 0 THEN 'pending' END,
    CASE WHEN outdated_count > 0 THEN 'outdated' END,
    CASE WHEN conflict_count > 0 THEN 'conflict' END,
    CASE WHEN lowest IS NOT NULL THEN 'rated' END,
    CASE WHEN lowest <= 2 AND highest >= 3 THEN 'split' WHEN unrated_count > 0 THEN NULL
      WHEN lowest >= 3 THEN 'for' WHEN highest <= 2 THEN 'against' END
  ], NULL) ELSE '{}' END
FROM old_entry e JOIN "Round" r USING ("cycleId", key)
  LEFT JOIN LATERAL (
    SELECT id, override, basis FROM "Decision" WHERE "applicantId" = e."applicantId" AND "roundId" = r.id ORDER BY "createdAt" DESC LIMIT 1
  ) d ON true,
  pg_temp.find_revision(e."applicantId", 'infinity') v,
  LATERAL (
    SELECT count(*) AS assignment_count,
      count("assignedAt") FILTER (WHERE status IS DISTINCT FROM 'orphaned') AS staffed_count,
      count("assignedAt") FILTER (WHERE status <> 'submitted') AS pending_count,
      count("assignedAt") FILTER (WHERE status IS DISTINCT FROM 'submitted') AS unrated_count,
      count("outdatedBy") AS outdated_count, count(*) FILTER (WHERE status = 'conflict') AS conflict_count,
      min(overall) FILTER (WHERE status = 'submitted') AS lowest, max(overall) FILTER (WHERE status = 'submitted') AS highest
    FROM "Assignment" s LEFT JOIN "ScorecardSubmission" n ON n.id = s."submissionId"
    WHERE s."applicantId" = e."applicantId" AND s."roundId" = r.id
  ) counts
WHERE "isActive" OR d.id IS NOT NULL OR assignment_count > 0;
ANALYZE "Round", "RoundEntry";

INSERT INTO "ApplicantCounter" (id, "groupHash", count, "cycleId", "roleId", outcome, "talentModelId", "alignmentBlocked", "optedOut", "awaitsScreening")
SELECT gen_random_uuid(), encode(substr(sha256(convert_to(
    ROW("cycleId", "roleId", outcome, "talentModelId", "alignmentBlocked", "optedOut", "awaitsScreening")::text, 'UTF8')), 1, 16), 'hex')::uuid,
  count(*), "cycleId", "roleId", outcome, "talentModelId", "alignmentBlocked", "optedOut", "awaitsScreening"
FROM "Applicant" GROUP BY "cycleId", "roleId", outcome, "talentModelId", "alignmentBlocked", "optedOut", "awaitsScreening";

DROP TABLE old_round, old_scorecard, old_decision, old_kit, old_entry;
DROP FUNCTION pg_temp.find_revision, pg_temp.find_result, pg_temp.find_talent_model, pg_temp.was_opted_out, pg_temp.find_change;

ALTER TABLE "Round" ADD CONSTRAINT "Round_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "RoundForm" ADD CONSTRAINT "RoundForm_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "RoundEvent" ADD CONSTRAINT "RoundEvent_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "RoundEvent" ADD CONSTRAINT "RoundEvent_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "RoundEntry" ADD CONSTRAINT "RoundEntry_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "RoundEntry" ADD CONSTRAINT "RoundEntry_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "AssessmentScore" ADD CONSTRAINT "AssessmentScore_applicantId_roundId_fkey" FOREIGN KEY ("applicantId", "roundId") REFERENCES "RoundEntry"("applicantId", "roundId") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "AssessmentScore" ADD CONSTRAINT "AssessmentScore_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "Kit" ADD CONSTRAINT "Kit_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Kit" ADD CONSTRAINT "Kit_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_applicantId_roundId_fkey" FOREIGN KEY ("applicantId", "roundId") REFERENCES "RoundEntry"("applicantId", "roundId") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "ScorecardSubmission"("id") ON DELETE NO ACTION ON UPDATE CASCADE;
ALTER TABLE "ScorecardSubmission" ADD CONSTRAINT "ScorecardSubmission_applicantId_roundId_reviewerId_fkey" FOREIGN KEY ("applicantId", "roundId", "reviewerId") REFERENCES "Assignment"("applicantId", "roundId", "reviewerId") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "ScorecardSubmission" ADD CONSTRAINT "ScorecardSubmission_formId_fkey" FOREIGN KEY ("formId") REFERENCES "RoundForm"("id") ON DELETE CASCADE ON UPDATE CASCADE;
