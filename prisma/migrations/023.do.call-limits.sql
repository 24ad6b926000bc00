ALTER TABLE "Call" ADD COLUMN     "limitedBy" TEXT;
