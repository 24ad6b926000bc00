// `npm run samples`: analyses the English sample's first applicants with the model at LLM_BASE_URL and saves the
// results.
import { mkdir } from "node:fs/promises";
import { createMaskedRevision } from "#engines/masking/masker";
import type { Call } from "#engines/model/journal";
import { analyzeApplicant } from "#engines/pipeline/analyze-applicant";
import { buildPlan } from "#engines/pipeline/replay";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { readApplications } from "#lib/core/intake/read-applications";
import { createFileJournal } from "#lib/features/analyze/file-journal";
import type { SampleResults } from "#lib/features/samples/sample-results";
import { SAMPLE_RESULTS, SAMPLES } from "#lib/features/samples/samples";
import { writeFileAtomically } from "#lib/platform/files/atomic-write";
import { connectModel } from "#lib/platform/model/connect-model";
import { readSettings } from "#lib/platform/settings/settings";

const APPLICANT_COUNT = 2;
const JOURNAL_DIRECTORY = ".cache/samples";

const model = connectModel(readSettings(), { outageTimeoutMs: 120_000 });
if (!model) throw new Error("Set LLM_BASE_URL to the model server that should write the samples' results.");
await mkdir(JOURNAL_DIRECTORY, { recursive: true });

const results: SampleResults = [];
for (const application of (await readApplications(`public${SAMPLES.en.url}`)).slice(0, APPLICANT_COUNT)) {
  const [revision, calls] = [createMaskedRevision(application), [] as Call[]];
  const journal = createFileJournal(`${JOURNAL_DIRECTORY}/${application.id}.jsonl`);
  const onCall = (call: Call): void => void calls.push(call);
  const analysis = await analyzeApplicant(revision, { talent: defaultTalentModel, model, journal, onCall });
  results.push({ revision: revision.hash, masks: revision.masks, plan: await buildPlan(model), analysis, calls });
  console.error(`${application.id}: ${calls.length} calls.`);
}
await writeFileAtomically(SAMPLE_RESULTS, `${JSON.stringify(results)}\n`);
