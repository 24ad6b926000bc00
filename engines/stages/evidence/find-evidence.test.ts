import { expect, test } from "vitest";
import { analyzeApplication } from "#testing/analyze";
import { startScriptedModel } from "#testing/scripted-model";

async function analyzeEvidence(getSentenceNumbers) {
  using model = await startScriptedModel(({ stage }, reply) => {
    if (stage === "evidence") for (const key in reply) reply[key] = getSentenceNumbers(key);
  });
  return (await analyzeApplication(model)).evidence;
}

test("duplicates, numbers out of range, headings and pledges are dropped", async () => {
  const [first, second, third] = await analyzeEvidence(
    (key) => ({ communication: [3, 3, 0, 99], collaboration: [1, 6] })[key] ?? [],
  );
  expect(first.quotes.map(({ quote }) => quote)).toEqual([
    "I analysed three months of loading logs and traced the delay to one scanner.",
  ]);
  expect(second).toMatchObject({ origin: "model", status: "ok", quotes: [] });
  expect(third).toMatchObject({ origin: "model", status: "ok", quotes: [] });
});

test("a list of only invalid sentence numbers is not treated as no evidence", async () => {
  expect((await analyzeEvidence(() => [99]))[0]).toMatchObject({ origin: "extract", fallbackReason: "attempts" });
});

test("a list that repeats for every competency is rejected", async () => {
  expect((await analyzeEvidence(() => [3, 4])).filter(({ origin }) => origin === "extract")).toHaveLength(6);
});
