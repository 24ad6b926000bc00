CREATE TABLE "ModelTest" (
  "id" INTEGER NOT NULL,
  "requestId" UUID,
  "heartbeatAt" TIMESTAMPTZ(3),
  "progress" JSONB,
  "problem" TEXT,
  "report" JSONB,

  CONSTRAINT "ModelTest_pkey" PRIMARY KEY ("id")
);
