-- Append-only tables. Offsets, appeals and replay depend on their rows being immutable.

CREATE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE ON "Revision" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Result" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Decision" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "ScorecardSubmission" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "AssessmentScore" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "RoundForm" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "RoundEvent" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Call" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "TalentModel" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Rubric" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "IdentityChange" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "ArchivedFlag" EXECUTE FUNCTION refuse_update();

-- Erasure deletes rows from the tables above, but never an audit event.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "AuditEvent" EXECUTE FUNCTION refuse_update();
