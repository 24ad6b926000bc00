-- Existing entries keep their grams. A one-syllable search scans their text, as it did before.
ALTER TABLE "SearchEntry" ADD COLUMN "hasSyllableGrams" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "SearchEntry_hasSyllableGrams_idx" ON "SearchEntry"("hasSyllableGrams");
