import { beforeEach, expect, test } from "vitest";
import { eraseApplicant, eraseCycle } from "#lib/features/erasure/erase";
import { eraseExpiredCycles } from "#lib/features/erasure/retention";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { findTablesContaining } from "#testing/find-marker";
import { createActor } from "#testing/review-fixture";
import { startWebhookReceiver } from "#testing/webhook-receiver";
import { sendDueDeliveries } from "./deliver.ts";
import { addWebhook } from "./manage-webhooks.ts";

const admin = await createActor("admin");
beforeEach(() => db.webhook.deleteMany());

async function createApplicant(row) {
  const cycleId = await storeCycle({ name: "Spring", sample: false }, [row]);
  return db.applicant.findFirst({ where: { cycleId } });
}

async function receiveEvents(erase) {
  using receiver = await startWebhookReceiver();
  const webhook = await db.webhook.findFirst({ where: { secret: await addWebhook(admin, { url: receiver.url }) } });
  await erase();
  await sendDueDeliveries(webhook);
  return receiver.verifyPayloads(webhook.secret).map(({ type, data }) => ({ type, data }));
}

test("applicant.erased carries the employer's id, which is deleted once delivered", async () => {
  const { id, cycleId, externalId } = await createApplicant({ ...ENGLISH, id: "marker-id" });
  expect(await receiveEvents(() => eraseApplicant(admin, { id, confirmation: externalId }))).toEqual([
    { type: "applicant.erased", data: { cycleId, applicantId: id, applicantCode: externalId } },
  ]);
  expect(await findTablesContaining(process.env.DATABASE_URL, externalId)).toEqual([]);
});

test("applicant.erased omits a generated id", async () => {
  const { id, cycleId, externalId } = await createApplicant({ ...ENGLISH, id: "1", hasGeneratedId: true });
  expect(await receiveEvents(() => eraseApplicant(admin, { id, confirmation: externalId }))).toEqual([
    { type: "applicant.erased", data: { cycleId, applicantId: id } },
  ]);
});

test("cycle.erased is sent when an admin erases a cycle", async () => {
  const { cycleId } = await createApplicant(ENGLISH);
  expect(await receiveEvents(() => eraseCycle(admin, { id: cycleId, confirmation: "Spring" }))).toEqual([
    { type: "cycle.erased", data: { cycleId, cause: "admin" } },
  ]);
});

test("cycle.erased is sent when a retention period ends", async () => {
  const { cycleId } = await createApplicant(ENGLISH);
  await db.cycle.update({ where: { id: cycleId }, data: { closedOn: new Date(0), retentionDays: 1 } });
  expect(await receiveEvents(eraseExpiredCycles)).toEqual([
    { type: "cycle.erased", data: { cycleId, cause: "retention" } },
  ]);
});
