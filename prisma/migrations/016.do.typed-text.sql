ALTER TABLE "Annotation" ADD COLUMN     "typedText" TEXT;
