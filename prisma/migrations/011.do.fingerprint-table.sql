CREATE TABLE "Fingerprints" (
    "applicantId" UUID NOT NULL,
    "hashes" INTEGER[],

    CONSTRAINT "Fingerprints_pkey" PRIMARY KEY ("applicantId")
);

-- Hashes do not compress, and no plan depends on them.
ALTER TABLE "Fingerprints" ALTER COLUMN "hashes" SET STORAGE EXTERNAL, ALTER COLUMN "hashes" SET STATISTICS 0, SET (toast_tuple_target = 8160);

INSERT INTO "Fingerprints" SELECT "applicantId", "fingerprints" FROM "SearchEntry" WHERE "fingerprints" IS NOT NULL;
ALTER TABLE "SearchEntry" DROP COLUMN "fingerprints";

ALTER TABLE "Fingerprints" ADD CONSTRAINT "Fingerprints_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "SearchEntry"("applicantId") ON DELETE CASCADE ON UPDATE CASCADE;
