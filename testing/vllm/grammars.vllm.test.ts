import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { createMaskedRevision } from "#engines/masking/masker";
import { createBatchCompleter } from "#engines/model/batch-completer";
import { createMemoryJournal } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { isModelWritten, listParts } from "#engines/result/part";
import { createPostingRevision, draftRubric } from "#engines/stages/screening/draft-rubric";
import { defaultTalentModel as talent } from "#engines/talent/talent-model";
import { createTestModel } from "../analyze.ts";
import { ENGLISH, KOREAN } from "../applicants.ts";
import { POSTING } from "../screening.ts";
import { createTempDirectory } from "../temp-directory.ts";
import { runPythonScript } from "./front-end.ts";
import { formatHarmonyOutput, startVllmProxy } from "./proxy.ts";

/** Makes the pipeline redraft an expected answer and rewrite a question, so that those schemas are sent too. */
function injectFaults({ stage, items }, reply) {
  if (stage === "coverage" && reply.communication) reply.communication.expected = "The applicant hired 977 drivers.";
  if (stage === "screen" && items.length > 10) reply.A = "age";
}

async function runScreening() {
  using proxy = await startVllmProxy(1500, injectFaults);
  const model = createTestModel(proxy.url);
  const essay = createEssayView({ ...createPostingRevision("", POSTING), masks: [] }, "masked");
  const completeBatch = await createBatchCompleter(model, essay, { journal: createMemoryJournal() });
  const rubric = await draftRubric({ essay, talent, completeBatch });
  const screening = { rubricId: "r", criteria: rubric.criteria, suggests: true, findPrecedents: async () => [] };
  const analyses = await Promise.all(
    [ENGLISH, KOREAN].map((application) =>
      analyzeApplicant(createMaskedRevision(application), { talent, model, screening, journal: createMemoryJournal() }),
    ),
  );
  return { rubric, analyses, calls: proxy.calls };
}

const { rubric, analyses, calls } = await runScreening();

test("criteria are drafted from a posting, and applicants are screened against them", () => {
  expect(rubric.origin).toBe("model");
  for (const analysis of analyses) {
    expect(listParts(analysis).filter(({ status }) => status === "failed")).toEqual([]);
    const { criteria, contradictions, brief, suggestion } = analysis.screening;
    expect([...criteria, contradictions, brief, suggestion].every(isModelWritten)).toBe(true);
  }
  expect(analyses[0].screening.criteria[0].verdict).toBe("shown");
});

test("the grammar of every call accepts its reply, and rejects indentation and a whitespace loop", () => {
  const cases = calls.map(({ rendered, reply }) => ({
    structuralTag: rendered.sampling_params.structured_outputs.structural_tag,
    outputs: [JSON.stringify(reply), JSON.stringify(reply, null, 2), `{${"\n".repeat(500)}`].map((content) =>
      formatHarmonyOutput(3, content),
    ),
  }));
  using directory = createTempDirectory();
  const paths = [directory.write("cases.json", JSON.stringify(cases)), directory.write("matches.json", "")];
  runPythonScript("check_grammars.py", paths);
  const matches = JSON.parse(readFileSync(paths[1], "utf8"));
  expect(calls.map(({ stage }, index) => [stage, ...matches[index]])).toEqual(
    calls.map(({ stage }) => [stage, true, false, false]),
  );
  expect([...new Set(calls.map(({ stage }) => stage))].sort().join(" ")).toBe(
    "brief challenge contradictions coverage criteria evidence expected questions rewrite rubric screen suggest summary verify",
  );
});
