CREATE TYPE "IdentityField" AS ENUM ('name', 'externalId', 'company');

CREATE TABLE "IdentityChange" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "field" "IdentityField" NOT NULL,
    "previousValue" TEXT NOT NULL,
    "newValue" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "IdentityChange_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "IdentityChange_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "IdentityChange_applicantId_idx" ON "IdentityChange"("applicantId");

CREATE TABLE "ArchivedFlag" (
    "id" UUID NOT NULL,
    "flagId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "answer" INTEGER NOT NULL,
    "sentences" INTEGER[],
    "detail" TEXT,
    "verdict" "FlagVerdict",
    "judgeId" TEXT,
    "archivedAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "ArchivedFlag_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "ArchivedFlag_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ArchivedFlag_judgeId_fkey" FOREIGN KEY ("judgeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE
);
CREATE INDEX "ArchivedFlag_revisionId_idx" ON "ArchivedFlag"("revisionId");

CREATE TRIGGER append_only BEFORE UPDATE ON "IdentityChange" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "ArchivedFlag" EXECUTE FUNCTION refuse_update();

-- Saving a correction used to retract its author's previous one. Restore those, so that Undo steps back to them,
-- unless the author has since undone a later one.
WITH retracted AS (
  SELECT a.*, EXISTS (
    SELECT FROM "Annotation" b
    WHERE (b."revisionId", b.target, b."authorId", b.kind) = (a."revisionId", a.target, a."authorId", a.kind)
      AND b."createdAt" > a."createdAt" AND abs(extract(epoch FROM b."createdAt" - a."retractedAt")) < 1
  ) AS is_superseded
  FROM "Annotation" a WHERE kind = 'correction' AND "retractedAt" IS NOT NULL
)
UPDATE "Annotation" SET "retractedAt" = NULL, "counterId" = NULL WHERE id IN (
  SELECT id FROM retracted a WHERE is_superseded AND NOT EXISTS (
    SELECT FROM retracted b WHERE (b."revisionId", b.target, b."authorId") = (a."revisionId", a.target, a."authorId")
      AND b."createdAt" > a."createdAt" AND NOT b.is_superseded
  )
);
