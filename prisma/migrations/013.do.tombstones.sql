-- AlterTable
ALTER TABLE "Cycle" ADD COLUMN     "erasureKey" UUID NOT NULL DEFAULT gen_random_uuid();

-- AlterTable
ALTER TABLE "WebhookDelivery" ALTER COLUMN "cycleId" DROP NOT NULL;

-- CreateTable
CREATE TABLE "Tombstone" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "idHash" TEXT,
    "unpaddedHash" TEXT,
    "contentHashes" TEXT[],

    CONSTRAINT "Tombstone_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Tombstone_cycleId_idx" ON "Tombstone"("cycleId");

-- AddForeignKey
ALTER TABLE "Tombstone" ADD CONSTRAINT "Tombstone_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

