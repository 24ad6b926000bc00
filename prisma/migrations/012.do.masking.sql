-- AlterTable
ALTER TABLE "Applicant" ADD COLUMN     "hasGeneratedId" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "knownValues" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Result" ADD COLUMN     "masks" JSONB NOT NULL DEFAULT '[]';

-- Masks were part of a revision. A result now records those that it was written under, which a replay needs.
ALTER TABLE "Result" DISABLE TRIGGER append_only;
UPDATE "Result" SET masks = jsonb_path_query_array(answers, 'strict $[*].masks')
FROM "Revision" WHERE "Revision".id = "revisionId" AND jsonb_path_exists(answers, '$[*].masks[*]');
ALTER TABLE "Result" ENABLE TRIGGER append_only;

-- AlterTable
ALTER TABLE "Precedent" ADD COLUMN     "maskerVersion" INTEGER NOT NULL DEFAULT 1;

