import { beforeEach, expect, test } from "vitest";
import { requireRound } from "#lib/core/rounds/round";
import { decideApplicants } from "#lib/features/decisions/decide";
import { recordDecisions } from "#lib/features/decisions/record-decisions";
import { eraseApplicant } from "#lib/features/erasure/erase";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { cancelRun, pauseRun } from "#lib/features/runs/control-run";
import { startRun } from "#lib/features/runs/start-run";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { createReviewFixture, runJobsInline } from "#testing/review-fixture";
import { startWebhookReceiver } from "#testing/webhook-receiver";
import { runWebhookDispatcher, sendDueDeliveries } from "./deliver.ts";
import { listDeliveries, listWebhooks } from "./list-webhooks.ts";
import { addWebhook, removeWebhook, resendFailedDeliveries } from "./manage-webhooks.ts";

const { admin, recruiter, ids, cycleId, select } = await createReviewFixture();
beforeEach(() => db.webhook.deleteMany());

const POLL_OPTIONS = { timeout: 20_000 };
const respondWith = (status, headers) => (response) => response.writeHead(status, headers).end();
const subscribe = async ({ url }) => db.webhook.findFirst({ where: { secret: await addWebhook(admin, { url }) } });
const advanceApplicants = (selection = select([ids[0]]), expected = 1) =>
  decideApplicants(admin, { selection, expected, choice: "advance", reason: "A private reason", override: false });
const createCycle = (size = 1) =>
  storeCycle(
    { name: "Other", sample: false },
    Array.from({ length: size }, (_, n) => ({ ...ENGLISH, id: `E${n}` })),
  );
const readDeliveryLog = async (filter = {}) => (await listDeliveries(admin, filter)).deliveries;
const makeDue = () => db.webhookDelivery.updateMany({ where: { dueAt: { not: null } }, data: { dueAt: new Date(0) } });

test("a decision event is signed and contains only ids", async () => {
  using receiver = await startWebhookReceiver();
  const webhook = await subscribe(receiver);
  await advanceApplicants();
  await sendDueDeliveries(webhook);
  const decision = await db.decision.findFirst({ orderBy: { createdAt: "desc" } });
  expect(receiver.verifyPayloads(webhook.secret)).toEqual([
    {
      type: "decision.recorded",
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      data: { cycleId, decisionId: decision.id, applicantId: ids[0], applicantCode: ENGLISH.id, round: "documents" },
    },
  ]);
  expect(() => receiver.verifyPayloads(`whsec_${btoa("another secret of enough length!")}`)).toThrow(/signature/);
  expect(await readDeliveryLog()).toMatchObject([
    { id: receiver.requests[0].headers["webhook-id"], state: "delivered", dueAt: null, attempts: [{ outcome: 204 }] },
  ]);
  expect(await listWebhooks(admin)).toEqual([
    { id: webhook.id, url: receiver.url, pending: 0, delivered: 1, failed: 0 },
  ]);
});

test("a decision that is rolled back queues nothing", async () => {
  using receiver = await startWebhookReceiver();
  await subscribe(receiver);
  const round = await requireRound(cycleId, "documents");
  const rolledBack = db.$transaction(async (tx) => {
    await recordDecisions(tx, admin, { round, ids: [ids[0]], unratedIds: [], choice: "hold", reason: "r" });
    throw new Error(`${await tx.webhookDelivery.count()} queued`);
  });
  await expect(rolledBack).rejects.toThrow("1 queued");
  expect(await db.webhookDelivery.count()).toBe(0);
});

test("run.finished is sent once, whether the run completes, is cancelled or loses its last applicant", async () => {
  using receiver = await startWebhookReceiver();
  const webhook = await subscribe(receiver);
  const cycles = [await createCycle(2), await createCycle(), await createCycle()];
  await runJobsInline(admin, cycles[0]);
  await startRun(admin, cycles[1]);
  await pauseRun(admin, cycles[1]);
  await cancelRun(admin, cycles[1]);
  await startRun(admin, cycles[2]);
  const { id } = await db.applicant.findFirst({ where: { cycleId: cycles[2] } });
  await eraseApplicant(admin, { id, confirmation: "E0" });
  await sendDueDeliveries(webhook);
  const events = receiver.verifyPayloads(webhook.secret).filter(({ type }) => type === "run.finished");
  expect(events).toHaveLength(3);
  for (const [index, cycleId] of cycles.entries()) {
    const { id: runId } = await db.run.findFirst({ where: { cycleId } });
    expect(events.map(({ data }) => data)).toContainEqual({ cycleId, runId, cancelled: index === 1, trial: false });
  }
});

test("a failed delivery is retried for about a day under one id, and then needs a resend", async () => {
  using receiver = await startWebhookReceiver(respondWith(500));
  const webhook = await subscribe(receiver);
  await advanceApplicants();
  let totalDelayMs = 0;
  for (let attempt = 1; attempt <= 9; attempt++) {
    await makeDue();
    await sendDueDeliveries(webhook);
    const [{ dueAt }] = await readDeliveryLog();
    if (dueAt) totalDelayMs += dueAt - Date.now();
  }
  expect(Math.round(totalDelayMs / 3_600_000)).toBe(25);
  const [failed] = await readDeliveryLog({ state: "failed" });
  await resendFailedDeliveries(admin, { webhookId: webhook.id, id: failed.id });
  await sendDueDeliveries(webhook);
  expect(await readDeliveryLog()).toMatchObject([{ state: "pending", attempts: { length: 10 } }]);

  receiver.respond = respondWith(200);
  await makeDue();
  await sendDueDeliveries(webhook);
  await resendFailedDeliveries(admin, { webhookId: webhook.id });
  expect(await readDeliveryLog()).toMatchObject([{ state: "delivered", dueAt: null }]);
  expect(new Set(receiver.requests.map(({ headers, body }) => headers["webhook-id"] + body)).size).toBe(1);
  expect(receiver.verifyPayloads(webhook.secret)).toHaveLength(11);
});

test("a redirect, a timeout and a refused connection are failures; an unbounded response is truncated", async () => {
  using redirecting = await startWebhookReceiver(respondWith(307, { Location: "/elsewhere" }));
  using unresponsive = await startWebhookReceiver(() => {});
  using closed = await startWebhookReceiver();
  using streaming = await startWebhookReceiver(function writeChunk(response) {
    response.write("x".repeat(65_536), (error) => error || writeChunk(response));
  });
  const cases = [
    [redirecting, 307],
    [unresponsive, "timeout", 50],
    [closed, "ECONNREFUSED"],
    [streaming, 200, 600_000],
  ];
  closed[Symbol.dispose]();
  for (const [receiver, outcome, timeoutMs] of cases) {
    const webhook = await subscribe(receiver);
    await advanceApplicants();
    await sendDueDeliveries(webhook, { timeoutMs });
    expect(await readDeliveryLog({ webhook: webhook.id })).toMatchObject([
      { state: outcome === 200 ? "delivered" : "pending", attempts: [{ outcome }] },
    ]);
  }
  expect(redirecting.requests.map(({ path }) => path)).toEqual(["/hook"]);
});

test("two workers send each delivery once despite an unresponsive endpoint, and release their leases on stop", async () => {
  using unresponsive = await startWebhookReceiver(() => {});
  using healthy = await startWebhookReceiver();
  const [blockedWebhook, webhook] = [await subscribe(unresponsive), await subscribe(healthy)];
  await advanceApplicants({ ...select(), cycleId: await createCycle(60) }, 60);
  const controller = new AbortController();
  const workers = [runWebhookDispatcher(controller.signal), runWebhookDispatcher(controller.signal)];
  await expect.poll(() => listWebhooks(admin), POLL_OPTIONS).toMatchObject([{ pending: 60 }, { delivered: 60 }]);
  await expect.poll(() => unresponsive.requests.length, POLL_OPTIONS).toBeGreaterThan(0);
  controller.abort();
  await Promise.all(workers);
  expect(healthy.verifyPayloads(webhook.secret)).toHaveLength(60);
  const unattempted = { webhookId: blockedWebhook.id, dueAt: { lte: new Date() }, failures: 0 };
  expect(await db.webhookDelivery.count({ where: unattempted })).toBe(60);

  const firstPage = await listDeliveries(admin, { webhook: webhook.id });
  const pages = [...firstPage.deliveries, ...(await readDeliveryLog({ webhook: webhook.id, after: firstPage.older }))];
  expect(pages.map(({ id }) => id).sort()).toEqual(healthy.requests.map(({ headers }) => headers["webhook-id"]).sort());
});

test("another worker takes over an expired lease, and the first cannot overwrite its result", async () => {
  const pendingResponse = Promise.withResolvers();
  using receiver = await startWebhookReceiver(pendingResponse.resolve);
  const webhook = await subscribe(receiver);
  await advanceApplicants();
  const stalled = sendDueDeliveries(webhook);
  const response = await pendingResponse.promise;
  receiver.respond = respondWith(200);
  await sendDueDeliveries(webhook);
  expect(receiver.requests).toHaveLength(1);
  await makeDue();
  await sendDueDeliveries(webhook);
  respondWith(500)(response);
  await stalled;
  expect(await readDeliveryLog()).toMatchObject([{ state: "delivered", dueAt: null }]);
});

test("deliveries are deleted with their applicant or webhook", async () => {
  using receiver = await startWebhookReceiver();
  const webhook = await subscribe(receiver);
  const other = await createCycle(2);
  await advanceApplicants({ ...select(), cycleId: other }, 2);
  const { id, externalId } = await db.applicant.findFirst({ where: { cycleId: other } });
  await eraseApplicant(admin, { id, confirmation: externalId });
  expect((await readDeliveryLog()).map(({ event }) => event)).toEqual(["applicant.erased", "decision.recorded"]);
  await removeWebhook(admin, webhook.id);
  expect(await readDeliveryLog()).toEqual([]);
  const events = await db.auditEvent.findMany({ where: { detail: { path: ["webhookId"], equals: webhook.id } } });
  expect(events).toMatchObject(Array(2).fill({ actorId: admin.id, subject: "webhook" }));
});

test("only an admin manages webhooks, whose URLs must be http(s) without credentials", async () => {
  using receiver = await startWebhookReceiver();
  const { id, url } = await subscribe(receiver);
  for (const [actor, code] of [
    [recruiter, "forbidden"],
    [undefined, "signedOut"],
  ])
    for (const [operation, input] of [
      [addWebhook, { url }],
      [removeWebhook, id],
      [resendFailedDeliveries, { webhookId: id }],
      [listWebhooks],
      [listDeliveries, {}],
    ])
      await expect(operation(actor, input)).rejects.toMatchObject({ code });
  for (const invalidUrl of ["hooks", url.replace("http", "ftp")])
    await expect(addWebhook(admin, { url: invalidUrl })).rejects.toMatchObject({ code: "webhookNotHttp" });
  await expect(addWebhook(admin, { url: url.replace("//", "//me:pw@") })).rejects.toMatchObject({
    code: "webhookCredentials",
  });
});
