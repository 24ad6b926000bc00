import { expect, test } from "vitest";
import { createTestModel } from "#testing/analyze";
import { MODEL_TEST_REPORT } from "#testing/model-test-report";
import { startScriptedModel } from "#testing/scripted-model";
import { describeReport } from "./describe-report.ts";
import { measureVerifier } from "./measure-golden-sets.ts";

const describeWith = (samples, locale = "en") =>
  describeReport({ ...MODEL_TEST_REPORT, samples: { ...MODEL_TEST_REPORT.samples, ...samples } }, 25_000, locale);
const listValues = ({ metrics }) => metrics.map(({ value }) => value);

test("the description has each figure, its source and the extrapolation", () => {
  const description = describeWith({});
  expect(listValues(description)).toEqual(["80%", "75%", "90%", "200 a call", "60%", "12.5 h"]);
  expect(description.source).toContain("invented-model at http://127.0.0.1:8000/v1 (vllm)");
  expect(description.metrics.at(-1).detail).toContain("54 s for 30 samples, × 25,000 ÷ 30");
  expect(description.warnings).toEqual([]);
  expect(listValues(describeWith({}, "ko")).at(-1)).toBe("12.5시간");
});

test("a count that the server does not report is not shown as zero", () => {
  expect(listValues(describeWith({ cachedTokens: null, reasoningTokens: null })).slice(3, 5)).toEqual([
    "Not reported",
    "Not reported",
  ]);
});

test("failed parts give a warning and no estimate", () => {
  const description = describeWith({ failure: [8, 500] });
  expect([listValues(description).at(-1), description.warnings]).toEqual(["–", [expect.stringContaining("8 parts")]]);
});

test("failed parts are excluded from the first-draft pass rate", () => {
  expect(listValues(describeWith({ failure: [100, 500] }))[0]).toBe("100%");
});

test("a verifier that gives no usable reply is reported as not measured", async () => {
  using server = await startScriptedModel(({ stage }) => stage === "verify" && { status: 500 });
  const claims = await measureVerifier(createTestModel(server.url), (items, measure) =>
    Promise.all(items.slice(0, 2).map(measure)),
  );
  expect(claims).toMatchObject({ caughtByVerifier: [0, 0], rejectedByVerifier: [0, 0], uncheckedCount: 2 });
  const { metrics } = describeReport({ ...MODEL_TEST_REPORT, claims }, 25_000, "en");
  expect(metrics[1]).toMatchObject({ value: "–", detail: expect.stringContaining("Not measured") });
});
