// Restores a backup of the released version: see testing/fixtures/README.md. Tests that change data come last.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { loadActors, signIn } from "#lib/core/auth/auth";
import { authenticateApiKey } from "#lib/core/auth/authenticate";
import { getAppeal } from "#lib/features/appeals/get-appeal";
import { replayApplicant } from "#lib/features/appeals/replay-result";
import { getQueues } from "#lib/features/assignments/get-queues";
import { describeEntries } from "#lib/features/audit-log/describe-entries";
import { exportAudit } from "#lib/features/audit-log/export-audit";
import { readAuditEntries } from "#lib/features/audit-log/read-audit";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { getRoundReport } from "#lib/features/cycles/round-report";
import { getRetention } from "#lib/features/erasure/retention";
import { listDecisions } from "#lib/features/exports/list-decisions";
import { getImpact } from "#lib/features/impact/get-impact";
import { getKit } from "#lib/features/kits/get-kit";
import { listPeople } from "#lib/features/people/list-people";
import { listDatasets } from "#lib/features/quality/datasets";
import { getQuality } from "#lib/features/quality/get-quality";
import { getLabelQueue } from "#lib/features/quality/labels";
import { getReading } from "#lib/features/review/get-reading";
import { listApplicants } from "#lib/features/review/list-applicants";
import { listRuns } from "#lib/features/runs/get-run";
import { recordPreDecision, submitSignOff } from "#lib/features/screening/cases";
import { getRoleScreening } from "#lib/features/screening/role-screening";
import { getTalentHistory } from "#lib/features/talent/edit-talent";
import { listWebhooks } from "#lib/features/webhooks/list-webhooks";
import { db } from "#lib/platform/db/client";
import { spawnMitjul } from "#testing/mitjul-process";
import { restoreReleasedBackup } from "#testing/released-backup";
import { startScriptedModel } from "#testing/scripted-model";
import { startWebhookReceiver } from "#testing/webhook-receiver";

const DOCUMENTS = { round: "documents" };
const recorded = JSON.parse(gunzipSync(readFileSync("testing/fixtures/backup-dc0bbd3.json.gz")));
const { applicantIds, cycleIds, userIds } = recorded;
const env = { DATABASE_URL: process.env.DATABASE_URL };

await restoreReleasedBackup();

const [admin, recruiter, senior, evaluator] = await Promise.all(
  ["admin", "recruiter", "senior", "evaluator"].map(async (name) => (await loadActors([userIds[name]]))[0]),
);
const toJson = (value) => JSON.parse(JSON.stringify(value));

test.each(Object.keys(applicantIds))("the appeal of %s has all that the release returned", async (code) => {
  expect(toJson(await getAppeal(admin, applicantIds[code], "en"))).toMatchObject(recorded.appeals[code]);
});

test("an old decision has a reconstructed basis, and an overwritten submission is reported", async () => {
  const { decisions, history } = await getAppeal(admin, applicantIds["R-1"], "en");
  expect(decisions[0].basis).toMatchObject({
    isReconstructed: true,
    revisionVersion: 1,
    readingVersion: 1,
    corrections: [{ kind: "correction" }, { kind: "mark" }, { kind: "dismissal" }],
  });
  expect(decisions[0].basis.ratings.map(({ overall }) => overall.rating).sort()).toEqual([2, 4]);
  expect(history).toContainEqual(expect.objectContaining({ type: "lostSubmission", reader: "Eve Evaluator" }));
  expect((await getAppeal(admin, applicantIds["R-2"], "en")).history).toContainEqual(
    expect.objectContaining({ type: "conflict", reader: "평가자 김" }),
  );
});

test.each(Object.keys(cycleIds))("the %s cycle has the same runs and decisions", async (name) => {
  expect(await listRuns(admin, cycleIds[name])).toMatchObject(recorded.runs[name]);
  const { decisions } = await listDecisions(admin, cycleIds[name], { limit: 100 });
  expect(toJson(decisions)).toMatchObject(recorded.decisions[name]);
});

test("the audit export ends with the same events", async () => {
  const [, ...expectedRows] = recorded.auditRows;
  const rows = await Array.fromAsync(await exportAudit(admin, {}));
  // The time now has an offset, and new columns follow the released ones.
  const normalizeRow = ([id, at, ...cells]) => [id, Date.parse(at), ...cells].slice(0, expectedRows[0].length);
  expect(rows.slice(-expectedRows.length).map(normalizeRow)).toEqual(expectedRows.map(normalizeRow));
});

test.each(["en", "ko"])("every stored audit detail is described in %s", async (locale) => {
  const entries = await describeEntries(await readAuditEntries({}, 1000), locale);
  for (const { detail, target, description } of entries) {
    expect(`${target} ${description}`).not.toMatch(
      /[{}]|[\da-f]{8}-|auditDetail|undefined|null|true|false|deleted\)|삭제됨/,
    );
    if (detail.personId || detail.keyId || detail.roleId || detail.round) expect(target).not.toBe("");
    if (Object.keys(detail).some((field) => !/Id$|^round$/.test(field)))
      expect(description, JSON.stringify(detail)).not.toBe("");
  }
  expect(entries.filter(({ target }) => target).length).toBeGreaterThan(5);
});

test.each(["R-1", "R-2", "S-1", "U-1"])("the result of %s replays identically from its journal", async (code) => {
  expect(await replayApplicant(code, {})).toMatchObject({ identical: true, missingCalls: 0 });
});

test("people keep their access, password and API key", async () => {
  expect((await listPeople(admin)).people).toMatchObject([
    { name: "Ada Admin", role: "admin" },
    { name: "Rae Recruiter", role: "recruiter", companies: ["Oakhollow"] },
    { name: "Sam Senior", role: "recruiter", companies: ["Oakhollow"] },
    { name: "Eve Evaluator", role: "evaluator" },
    { name: "평가자 김", role: "evaluator" },
  ]);
  await signIn({ email: "recruiter@example.com", password: recorded.password }, new Headers());
  expect(await db.session.count({ where: { userId: recruiter.id } })).toBe(1);
  const headers = new Headers({ authorization: `Bearer ${recorded.apiToken}` });
  expect(await authenticateApiKey(headers, "api")).toMatchObject({ id: admin.id });
});

test("ratings, corrections and decisions appear on the reading screen", async () => {
  expect(await getReading(evaluator, applicantIds["R-1"], DOCUMENTS)).toMatchObject({
    own: { submittedCard: { overall: { rating: 4, note: "Clear account, amended" } } },
    annotations: [
      { kind: "correction", text: "Cut late departures by moving a scanner." },
      { kind: "mark", sentence: 4 },
      { kind: "dismissal", sentence: 2 },
      { kind: "helpful" },
    ],
  });
  expect((await getReading(recruiter, applicantIds["R-1"], DOCUMENTS)).decisions).toMatchObject([
    { choice: "advance", reason: "Strong evidence" },
    { choice: "hold", reason: "The readers disagree" },
  ]);
});

test("assignments, a draft and a conflict of interest are restored", async () => {
  // R-2 was declined, so its unsubmitted assignment is kept, but is in no queue or count.
  expect(await getQueues(evaluator)).toMatchObject([
    { round: { key: "interviews" }, entries: [{ code: "R-1", state: "submitted" }] },
    { round: { key: "documents" }, dueOn: "2030-02-01", entries: [{ code: "R-1" }] },
  ]);
  expect((await getReading(evaluator, applicantIds["R-2"], DOCUMENTS)).own).toMatchObject({
    assigned: true,
    submittedCard: null,
    card: { overall: { rating: 2, note: "Unsubmitted draft" } },
  });
  expect((await getRoundReport(admin, cycleIds.review, "documents")).readers).toMatchObject([
    { name: "Eve Evaluator", assigned: 1, submitted: 1, conflicts: 0, leniency: 2 },
    { name: "평가자 김", assigned: 1, submitted: 1, conflicts: 1, leniency: -2 },
  ]);
});

test("the kit keeps its day, question and citation", async () => {
  expect(await getKit(evaluator, applicantIds["R-1"])).toMatchObject({
    day: "2030-03-02",
    personal: [{ main: "Why was the scanner slow?", probes: ["How did you measure it?"], cites: [{ sentence: 3 }] }],
  });
});

test("the cycle keeps its settings, talent model, cohorts and search index", async () => {
  const cycleId = cycleIds.review;
  expect((await getCycle(admin, cycleId)).roles).toMatchObject([{ openings: 2 }, { title: "물류" }]);
  expect(await getRetention(admin, cycleId)).toMatchObject({ legalHold: true });
  const { versions } = await getTalentHistory(admin, cycleId);
  expect(versions).toMatchObject([{ version: 2, author: "Ada Admin" }, { version: 1 }]);
  expect(versions[0].content.competencies[0].name.en).toBe("Edited competency");
  expect((await getImpact(admin, cycleId, DOCUMENTS)).attributes).toMatchObject([{ name: "Gender" }]);
  expect((await listApplicants(admin, cycleId, { ...DOCUMENTS, q: "스캐너" })).rows).toMatchObject([{ code: "R-2" }]);
});

test("quality counters, labels, datasets and experiments are restored", async () => {
  const cycleId = cycleIds.review;
  expect((await getQuality(admin, cycleId)).setups[0].stages).toMatchObject([
    { stage: "summary", partCount: 5, corrections: 1 },
    { stage: "evidence", partCount: 16, corrections: 2 },
    { stage: "questions", partCount: 16, helpful: 1 },
  ]);
  expect(await getLabelQueue(admin, cycleId)).toMatchObject({ pendingCount: 19, answeredCount: 1 });
  expect(await listDatasets(admin, cycleId)).toMatchObject([
    { name: "One applicant", items: [{ externalId: "R-1" }], experiments: [{ report: { arms: { length: 2 } } }] },
  ]);
});

test("the role keeps its rubrics and screening settings", async () => {
  expect(await getRoleScreening(admin, recorded.screenedRoleId)).toMatchObject({
    suggests: true,
    seniorIds: [senior.id],
    cases: { signOff: 1, escalation: 1, closed: 1 },
    versions: [
      { origin: "approved", criteria: { length: 3 } },
      { origin: "model", refused: [{ topic: "age" }] },
    ],
  });
});

test("the webhook keeps its pending deliveries", async () => {
  expect(await listWebhooks(admin)).toMatchObject([{ url: "http://127.0.0.1:9/hooks", pending: 6 }]);
});

test.each([
  ["S-1", "signOff", recruiter, 1],
  ["S-2", "escalation", senior, 2],
])("the case of %s, open at the %s gate, can be signed off", async (code, gate, reviewer, signOffCount) => {
  const applicantId = applicantIds[code];
  const { screening } = await getReading(reviewer, applicantId, DOCUMENTS);
  expect(screening.gate).toBe(gate);
  const decision = { choice: "advance", reason: "Signed after the restore" };
  const { resultId } = screening;
  // The recruiter's pre-decision comes from the backup.
  if (reviewer === senior) await recordPreDecision(senior, { applicantId, choice: "advance" });
  await submitSignOff(reviewer, { applicantId, gate, resultId, ...decision, verdicts: {}, escalate: false });
  expect(await getReading(reviewer, applicantId, DOCUMENTS)).toMatchObject({
    screening: { gate: "closed", signOffs: { length: signOffCount } },
    decisions: [{ ...decision, author: reviewer.name }],
  });
});

test("a worker finishes the run and repeats no journalled call", { timeout: 120_000 }, async () => {
  using model = await startScriptedModel();
  using receiver = await startWebhookReceiver();
  const [{ secret }] = await db.webhook.updateManyAndReturn({ data: { url: receiver.url } });
  const worker = spawnMitjul(["worker"], { ...env, LLM_BASE_URL: model.url });
  onTestFinished(() => worker.child.kill() && worker.ended);

  await expect
    .poll(() => listRuns(admin, cycleIds.unfinished), { timeout: 90_000, interval: 250 })
    .toMatchObject([{ status: "finished", done: 4 }]);
  // U-4 needs all 7 calls. U-2 and U-3 need the 3 that their journals lack.
  expect(model.calls).toHaveLength(7 + 2 * 3);
  for (const stage of ["summary", "evidence", "questions"]) expect(model.getCalls(stage)).toHaveLength(1);
  const { rows } = await listApplicants(admin, cycleIds.unfinished, DOCUMENTS);
  expect(rows.map(({ outcome }) => outcome)).toEqual(["model", "model", "model", "model"]);
  await expect.poll(() => receiver.verifyPayloads(secret).length, { timeout: 20_000 }).toBeGreaterThanOrEqual(7);
});
