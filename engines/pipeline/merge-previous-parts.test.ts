import * as fc from "fast-check";
import { expect, test } from "vitest";
import { getOutcome, listParts } from "#engines/result/part";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { analyzeApplication } from "#testing/analyze";
import { mergePreviousParts } from "./merge-previous-parts.ts";

const original = await analyzeApplication(undefined);
const partIds = listParts(original).map(({ id }) => id);

function failParts(ids) {
  const result = structuredClone(original);
  for (const part of listParts(result))
    if (ids.includes(part.id)) Object.assign(part, { origin: "model", status: "failed" });
  return result;
}

test("after any sequence of runs, a part is shown if any run wrote it, and the last run's failures are marked", () => {
  fc.assert(
    fc.property(fc.array(fc.subarray(partIds), { minLength: 1, maxLength: 4 }), (failedIdsByRun) => {
      const latest = failedIdsByRun
        .map(failParts)
        .reduce((previous, current) => mergePreviousParts(current, previous, talent));
      const lastFailedIds = failedIdsByRun.at(-1);
      for (const { id, status, rerunFailed } of listParts(latest)) {
        expect(status === "ok").toBe(failedIdsByRun.some((failedIds) => !failedIds.includes(id)));
        expect(rerunFailed === true).toBe(status === "ok" && lastFailedIds.includes(id));
      }
      expect(getOutcome(latest) === "failed").toBe(lastFailedIds.length > 0);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a question that the current policy prohibits is not kept", () => {
  const previous = structuredClone(original);
  previous.questions[0].probes.push("How much do you currently earn?");
  const current = failParts([previous.questions[0].id]);
  const getStatus = (policy) => mergePreviousParts(current, previous, { ...talent, policy }).questions[0].status;
  expect([getStatus(["kr"]), getStatus(["kr", "us"])]).toEqual(["ok", "failed"]);
});
