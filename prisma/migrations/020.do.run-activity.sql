ALTER TABLE "Run" ADD COLUMN "activeSeconds" DOUBLE PRECISION NOT NULL DEFAULT 0,
  ADD COLUMN "activeAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  ADD COLUMN "resumedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- Earlier pauses were not recorded, so an existing run keeps the rate that it showed.
UPDATE "Run" SET "activeSeconds" = greatest(0, extract(epoch FROM coalesce("finishedAt", now()) - "createdAt"));

ALTER TABLE "Worker" ADD COLUMN "hasModel" BOOLEAN NOT NULL DEFAULT false;
