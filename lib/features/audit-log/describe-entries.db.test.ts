import { expect, test } from "vitest";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { issueKey, revokeKey } from "#lib/core/auth/manage-keys";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { updatePerson } from "#lib/features/people/manage-people";
import { mergeCompanies } from "#lib/features/people/merge-companies";
import { addAnnotation, retractAnnotation } from "#lib/features/review/annotate";
import { getReading } from "#lib/features/review/get-reading";
import { addWebhook, removeWebhook } from "#lib/features/webhooks/manage-webhooks";
import { db } from "#lib/platform/db/client";
import { createActor, createReviewFixture, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { approveClosing, createRoundsFixture } from "#testing/rounds-fixture";
import { exportAudit } from "./export-audit.ts";
import { listAudit } from "./list-audit.ts";

async function listChanges(admin, locale) {
  const { entries } = await listAudit(admin, { actor: admin.id, action: "changed" }, locale);
  return entries.map(({ target, description }) => [target, description]).reverse();
}

test("a change names its person, key and webhook, also after the webhook is removed", async () => {
  const [admin, { id }] = [await createActor("admin"), await createActor("evaluator")];
  const { name, email } = await db.user.findUnique({ where: { id } });
  await db.company.create({ data: { name: "Alpha" } });
  await updatePerson(admin, { id, access: { role: "recruiter", companies: ["Alpha"] } });
  await updatePerson(admin, { id, active: false });
  await issueKey(admin, { kind: "api", name: "ATS", scopes: ["read", "write"] });
  await revokeKey(admin, (await db.apiKey.findFirst({ where: { issuerId: admin.id } })).id);
  await addWebhook(admin, { url: "https://hooks.example.com/token" });
  await removeWebhook(admin, (await db.webhook.findFirst()).id);

  expect(await listChanges(admin, "en")).toEqual([
    [`${name} (${email})`, "Role set to Recruiter · Companies: Alpha"],
    [`${name} (${email})`, "Deactivated"],
    ["ATS", "Issued with scopes: Write, Read"],
    ["ATS", "Revoked"],
    ["https://hooks.example.com", "Added"],
    ["https://hooks.example.com", "Removed"],
  ]);
  const viewer = { ...admin, timeZone: "Asia/Seoul" };
  const [header, row] = await Array.fromAsync(await exportAudit(viewer, { actor: admin.id, action: "changed" }, "ko"));
  expect(Object.fromEntries(header.map((column, index) => [column, row[index]]))).toMatchObject({
    at: expect.stringMatching(/\+09:00$/),
    action: "changed",
    subject: "webhook",
    event: "변경 · 웹훅",
    target: "https://hooks.example.com",
    description: "삭제",
  });
});

test("a merge names both companies", async () => {
  const admin = await createActor("admin");
  const [source, target] = await db.company.createManyAndReturn({ data: [{ name: "Beta" }, { name: "Gamma" }] });
  await mergeCompanies(admin, { sourceId: source.id, targetId: target.id });
  expect(await listChanges(admin, "en")).toEqual([["Gamma", expect.stringContaining("Merged in: Beta")]]);
});

test("every dismissal and restore of a finding is logged", async () => {
  const { admin, ids } = await createReviewFixture();
  const { revisionId, resultId } = await getReading(admin, ids[0], DOCUMENTS);
  for (const _repetition of [1, 2]) {
    await addAnnotation(admin, { kind: "dismissal", target: "learning", sentence: 1, revisionId, resultId });
    await retractAnnotation(admin, (await db.annotation.findFirst({ where: { revisionId, retractedAt: null } })).id);
  }
  const pair = ["Dismissed a finding", "Restored a dismissed finding"];
  expect((await listChanges(admin, "en")).map(([, description]) => description).slice(-4)).toEqual([...pair, ...pair]);
});

test("an amendment is described differently from the first submission", async () => {
  const { admin, ids } = await createReviewFixture();
  for (const rating of [1, 4]) await submitScorecard(admin, ids[0], createScorecard(rating));
  expect((await listChanges(admin, "en")).filter(([, description]) => description.startsWith("Submitted"))).toEqual([
    ["Documents", "Submitted"],
    ["Documents", "Submitted an amendment"],
  ]);
});

test("a removed round keeps its name, also after another round reuses its key", async () => {
  const { admin, cycleId, applyChange } = await createRoundsFixture();
  const [key, addition] = ["round-3", { type: "add", kind: "review", afterKey: "documents" }];
  const logAssignment = () => writeAuditEvent(admin, "changed", "assignment", { cycleId, detail: { round: key } });
  await applyChange({ ...addition, name: "신체검사" });
  await logAssignment();
  await applyChange({ type: "move", key, afterKey: "interviews" });
  await applyChange({ type: "remove", key });
  await applyChange({ ...addition, name: "과제" });
  await logAssignment();
  const expected = [...Array(4).fill("신체검사 (삭제됨)"), "과제", "과제"];
  expect((await listChanges(admin, "ko")).map(([target]) => target)).toEqual(expected);
});

test("a closing names its approver, and each decision its choice until the applicant is erased", async () => {
  const { admin, cycleId, ids, decide } = await createRoundsFixture();
  await decide("documents", [ids[0]], "hold");
  await decide("documents", ids.slice(0, 2), "advance");
  await decide("interviews", [ids[0]], "decline");
  await approveClosing(admin, { cycleId, key: "documents" });
  expect(await listChanges(admin, "en")).toEqual([["Documents", "Closed · Approved by Dana Director"]]);

  const listDecisions = async (before) =>
    (await listAudit(admin, { action: "decided", applicant: ids[0], before })).entries;
  const entries = await listDecisions();
  expect(entries.map(({ target, description }) => [target, description])).toEqual([
    ["Interviews", "Decision: Declined unread"],
    ["Documents", "Decision: Advance"],
    ["Documents", "Decision: Hold"],
  ]);
  expect(await listDecisions(entries[1].id)).toEqual([entries[2]]);
  await eraseApplicant(admin, { id: ids[0], confirmation: "001" });
  expect((await listDecisions()).map(({ description }) => description)).toEqual(["", "", ""]);
});
