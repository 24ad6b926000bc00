ALTER TABLE "SearchEntry" ADD COLUMN "fingerprints" INTEGER[];

-- Hashes do not compress, and no plan depends on them.
ALTER TABLE "SearchEntry" ALTER COLUMN "fingerprints" SET STORAGE EXTERNAL, ALTER COLUMN "fingerprints" SET STATISTICS 0;
