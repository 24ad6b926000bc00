import { vi } from "vitest";
import { runJob } from "#lib/entrypoints/worker/run-job";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { startRun } from "#lib/features/runs/start-run";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import { createTestModel } from "./analyze.ts";
import { ENGLISH } from "./applicants.ts";
import { createActor } from "./review-fixture.ts";
import { startScriptedModel } from "./scripted-model.ts";

/** Creates an unanalysed cycle and a scripted model, which stays configured until the fixture is disposed. */
export async function createRunFixture(applications = [ENGLISH]) {
  const [admin, server] = [await createActor("admin"), await startScriptedModel()];
  vi.stubEnv("LLM_BASE_URL", server.url);
  const cycleId = await storeCycle({ name: "Test", sample: false }, applications);
  const ids = (await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } })).map(({ id }) => id);
  return {
    admin,
    server,
    cycleId,
    ids,
    /** Starts a run, and executes its first `jobCount` jobs. `server.calls` then holds only this run's calls. */
    async runJobs({ jobCount = Infinity, modelName = "scripted", ...options } = {}) {
      server.calls.length = 0;
      const runId = await startRun(admin, cycleId, options);
      const queued = await db.applicant.findMany({ where: { queuedRunId: runId }, orderBy: { position: "asc" } });
      for (const { id } of queued.slice(0, jobCount))
        await runJob({ runId, applicantId: id }, createTestModel(server.url, { model: modelName }));
      return runId;
    },
    async editTalent(edit) {
      const { version, content } = structuredClone(await getCurrentTalent(cycleId));
      edit(content);
      await saveTalent(admin, { cycleId, baseVersion: version, content });
    },
    [Symbol.dispose]() {
      server.close();
      vi.unstubAllEnvs();
    },
  };
}

export function redefineFirstCompetency({ competencies: [first] }) {
  first.definition.en = "Follows safety procedures.";
}
