// Times the remaining features through the pages, the API, MCP and the CLI. The last task erases the cycle.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { readApplications } from "#lib/core/intake/read-applications";
import { createZipStream } from "#lib/platform/files/zip-stream";
import { ENGLISH } from "#testing/applicants";
import { runMitjul } from "#testing/mitjul-process";
import { POSTING } from "#testing/screening";
import { SEARCH_WORDS, writeApplicants } from "./applicants.ts";
import type { ActionName } from "./browser-session.ts";
import type { Deployment } from "./deployment.ts";
import type { Cycle } from "./import.ts";
import { computePercentile, logProgress, measureSeconds } from "./measure.ts";

type FeatureTasks = Record<string, () => Promise<unknown>>;

/** Returns milliseconds by feature: the median of three runs for a repeatable task. */
export async function measureFeatures(deployment: Deployment, cycle: Cycle): Promise<Record<string, number>> {
  const { admin, db, url, directory } = deployment;
  const { id: cycleId, path } = cycle;
  const { rows: applicants } = await db.query(
    `SELECT a.id, "externalId", outcome, "roleId", title FROM "Applicant" a JOIN "Role" o ON o.id = "roleId" ORDER BY position DESC`,
  );
  await deployment.queryModel({ delayed: false });
  const [applicant, otherApplicant] = applicants.filter(({ outcome }) => outcome);
  const issueKey = (key: object): Promise<string> =>
    admin.callAction("/admin/keys", "issueKeyAction", { name: "Bench", ...key });
  const apiKey = await issueKey({ kind: "api", scopes: ["read", "write"] });
  const requestInit = { headers: { Authorization: `Bearer ${await issueKey({ kind: "mcp", acknowledged: true })}` } };
  const mcp = new Client({ name: "bench", version: "1" });
  await mcp.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", url), { requestInit }));

  const createPageTask = (address: string) => () => admin.loadPage(address);
  const createActionTask = (address: string, name: ActionName, input: unknown) => () =>
    admin.callAction(address, name, input);
  const createDownloadTask = (address: string, init?: RequestInit) => async () =>
    (await admin.send(address, init)).body?.pipeTo(new WritableStream());
  const headers = { Authorization: `Bearer ${apiKey}`, "Content-Type": "application/json" };
  const createApiTask = (address: string, body?: object): FeatureTasks[string] =>
    createDownloadTask(`/api/v1${address}`, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  const createMcpTask = (name: string, input: Record<string, unknown>) => async () => {
    if ((await mcp.callTool({ name, arguments: input })).isError) throw new Error(`${name} failed`);
  };
  const createCliTask =
    (...args: string[]) =>
    async () => {
      const { code, stderr } = await runMitjul(args, {
        MITJUL_DATA_DIR: join(directory, "data"),
        LLM_BASE_URL: deployment.modelUrl,
      });
      if (code) throw new Error(stderr);
    };
  await writeFile(join(directory, "same.json"), "{}");
  const cohorts = ["id,group", ...applicants.map(({ externalId }, index) => `${externalId},${"abc"[index % 3]}`)].join(
    "\n",
  );
  const table = join(directory, "late.csv");
  await writeApplicants(table, 200, 99);
  const lateApplicants = (await readApplications(table)).map(({ id, name, answers }) => ({
    id: `L${id}`,
    name,
    role: applicant.title,
    answers,
  }));

  const setupTasks: FeatureTasks = {
    "page: import cohorts": () => admin.upload(`/api${path}/cohorts`, cohorts),
    "page: make a dataset": createActionTask(`${path}/quality`, "createDatasetAction", {
      cycleId,
      name: "Bench",
      size: 200,
    }),
  };
  const repeatableTasks: FeatureTasks = {
    "page: home": createPageTask("/"),
    "page: people": createPageTask("/people"),
    "page: audit log": createPageTask("/admin/audit"),
    ...Object.fromEntries(
      ["screening", "talent", "impact", "data", "quality"].map((tab) => [
        `page: ${tab}`,
        createPageTask(`${path}/${tab}`),
      ]),
    ),
    ...Object.fromEntries(
      ["kit", "calls", "appeal"].map((tab) => [`page: ${tab}`, createPageTask(`/applicants/${applicant.id}/${tab}`)]),
    ),
    "page: read from a search": createPageTask(`/applicants/${applicant.id}?q=${SEARCH_WORDS.common}`),
    "page: search and filter": createPageTask(`${path}?q=${SEARCH_WORDS.common}&reading=pending`),
    "page: compare": createPageTask(`${path}/compare?id=${applicant.id}&id=${otherApplicant.id}`),
    "page: draw a sample": createActionTask(`${path}/labels`, "createLabelSampleAction", cycleId),
    "page: label": createPageTask(`${path}/labels`),
    "api: cycles": createApiTask("/cycles"),
    "api: runs": createApiTask(`${path}/runs`),
    "api: one result": createApiTask(`/applicants/${applicant.id}/result`),
    "api: 50 results": createApiTask(`${path}/results?limit=50`),
    "api: 50 decisions": createApiTask(`${path}/decisions?limit=50`),
    "mcp: find by id": createMcpTask("find_applicants", { cycleId, id: applicant.externalId }),
    "mcp: find by word": createMcpTask("find_applicants", { cycleId, words: SEARCH_WORDS.longer }),
    "mcp: read a result": createMcpTask("read_result", { applicantId: applicant.id }),
    "cli: replay": createCliTask("replay", applicant.externalId),
  };
  const finalTasks: FeatureTasks = {
    "page: draft a rubric": createActionTask(`${path}/screening`, "draftRubricAction", {
      roleId: applicant.roleId,
      text: POSTING,
    }),
    "page: approve it": createActionTask(`${path}/screening`, "approveRubricAction", {
      roleId: applicant.roleId,
      baseVersion: 1,
      criteria: [{ text: "Writes SQL", required: true, cites: [] }],
    }),
    "api: add 200 applicants": createApiTask(`${path}/applicants`, { applicants: lateApplicants }),
    async "page: screen their role"() {
      await admin.callAction(`${path}/screening`, "screenRoleAction", { cycleId, roleId: applicant.roleId });
      while ((await db.query(`SELECT FROM "Run" WHERE status <> 'finished'`)).rowCount) await sleep(250);
    },
    "cli: analyze 200": createCliTask("analyze", table, "--out", join(directory, "results")),
    "cli: eval, on 200": createCliTask("eval", "Bench", join(directory, "same.json"), "--repeats", "1"),
    async "page: attach 200 CVs"() {
      const cvs = applicants.slice(-200).map(({ externalId }) => [`${externalId}.txt`, ENGLISH.answers[0]?.text]);
      const upload = await admin.upload<object>("/api/uploads", await buffer(createZipStream(Readable.from(cvs))));
      await admin.callAction(path, "attachCvsAction", { uploads: [{ ...upload, name: "cvs.zip" }], into: { cycleId } });
    },
    "page: export the audit log": createDownloadTask("/api/audit"),
    "api: results as a ZIP": createApiTask(`${path}/results.zip`),
    "api: add an applicant": createApiTask(`${path}/applicants`, { applicants: [ENGLISH] }),
    "cli: backup": createCliTask("backup", join(directory, "backup")),
    "page: erase an applicant": createActionTask(`/applicants/${applicant.id}/appeal`, "eraseApplicantAction", {
      id: applicant.id,
      confirmation: applicant.externalId,
    }),
    "page: erase the cycle": createActionTask(`${path}/data`, "eraseCycleAction", {
      id: cycleId,
      confirmation: "Scale",
    }),
  };

  const times: Record<string, number> = {};
  for (const [name, task] of Object.entries({ ...setupTasks, ...repeatableTasks, ...finalTasks })) {
    const seconds: number[] = [];
    while (seconds.length < (name in repeatableTasks ? 3 : 1)) seconds.push((await measureSeconds(task))[0]);
    times[name] = Math.round(1000 * computePercentile(seconds, 0.5));
    logProgress(`${name}: ${times[name]} ms`);
  }
  await mcp.close();
  return times;
}
