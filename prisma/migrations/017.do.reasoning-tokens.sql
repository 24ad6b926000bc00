ALTER TABLE "Call" ADD COLUMN     "reasoningTokens" INTEGER;
