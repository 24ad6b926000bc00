import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { createMaskedRevision } from "#engines/masking/masker";
import { KOREAN } from "#testing/applicants";

test("only valid sentence numbers are returned, without duplicates and in order", async () => {
  const essay = createEssayView(createMaskedRevision(KOREAN), "masked");
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -5, max: 15 })), (numbers) => {
      expect(getSentenceNumbers(getSentencesByNumber(essay, numbers))).toEqual(
        getSentenceNumbers(essay.sentences).filter((index) => numbers.includes(index)),
      );
    }),
    { seed: 3 },
  );
});
