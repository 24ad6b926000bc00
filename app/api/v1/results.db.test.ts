import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { decideApplicants } from "#lib/features/decisions/decide";
import { getResult } from "#lib/features/exports/read-results";
import { exportResultsZip } from "#lib/features/exports/results-zip";
import { db } from "#lib/platform/db/client";
import { createClientWithScopes, createEmptyCycle } from "#testing/api-client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, createReviewFixture, runJobsInline } from "#testing/review-fixture";

test("results are paginated, masked by the key's scope, and omit inaccessible applicants' ids", async () => {
  const { admin, recruiter, cycleId, ids } = await createReviewFixture([
    { ...ENGLISH, company: "A" },
    { ...KOREAN, company: "B" },
    { ...ENGLISH, id: "t-1", company: "B" },
    { ...KOREAN, id: "../가", company: "B" },
  ]);
  await db.flag.deleteMany({ where: { applicantId: ids[0] } });
  await db.flag.createMany({
    data: [
      { applicantId: ids[0], kind: "shared-passage", answer: 0, sentences: [2], detail: "t-1" },
      { applicantId: ids[0], kind: "other-company", answer: 0, sentences: [2], verdict: "dismissed" },
    ],
  });
  const [masked, unmasked] = [
    await createClientWithScopes(admin, "read"),
    await createClientWithScopes(admin, "unmasked"),
  ];
  const first = await masked(`/cycles/${cycleId}/results?limit=2`);
  const second = await masked(`/cycles/${cycleId}/results?limit=2&cursor=${first.next}`);
  expect([...first.results, ...second.results].map(({ applicantId }) => applicantId)).toEqual(ids);
  expect(second.next).toBeNull();
  expect(JSON.stringify(first.body)).not.toMatch(/Nora|example\.com|"t-1"/);
  const shared = { kind: "shared-passage", answer: 0, sentences: [2] };
  expect(first.results[0].flags).toEqual([shared]);
  expect((await masked(`/applicants/${ids[0]}/result`)).body).toEqual(first.results[0]);
  const [stored] = (await unmasked(`/cycles/${cycleId}/results`)).results;
  expect(stored).toMatchObject({ view: "stored", flags: [{ ...shared, detail: "t-1" }] });
  expect((await getResult(recruiter, ids[0])).flags).toEqual([shared]);
  const auditEvents = await db.auditEvent.findMany({
    where: { cycleId, via: "api", subject: "results" },
    orderBy: { id: "asc" },
  });
  expect(auditEvents.map(({ action }) => action)).toEqual(["viewed", "viewed", "unmasked"]);

  const listZipEntryNames = async (actor) =>
    new Set(String(await buffer(await exportResultsZip(actor, cycleId))).match(/(?:[Tt]-\d|%2E)[\w%.~가]*\.json/g));
  expect([...(await listZipEntryNames(admin))]).toEqual([
    "T-1.json",
    "T-2.json",
    expect.stringMatching(/^t-1~\w{12}\.json$/),
    "%2E.%2F가.json",
  ]);
  expect([...(await listZipEntryNames(recruiter))]).toEqual(["T-1.json"]);
  await expect(exportResultsZip(await createActor("evaluator"), cycleId)).rejects.toMatchObject({ code: "forbidden" });
});

test("an opt-out hides an existing result", async () => {
  const { admin, postApplicants, callApi, cycleId } = await createEmptyCycle();
  await postApplicants({ applicants: [ENGLISH, KOREAN] });
  await runJobsInline(admin, cycleId);
  await postApplicants({ applicants: [{ ...ENGLISH, optedOut: true }] });
  expect((await callApi(`/cycles/${cycleId}/results`)).results.map(({ id }) => id)).toEqual(["T-2"]);
  expect(String(await buffer(await exportResultsZip(admin, cycleId)))).not.toContain("T-1.json");
});

test("a cursor returns each decision exactly once during concurrent inserts", async () => {
  const { admin, cycleId, ids, select } = await createReviewFixture(["a", "b", "c"].map((id) => ({ ...ENGLISH, id })));
  const callApi = await createClientWithScopes(admin, "read");
  const fetchedDecisions = [];
  let next = "";
  async function fetchNewDecisions() {
    for (let more = true; more;) {
      const page = await callApi(`/cycles/${cycleId}/decisions?limit=2${next ? `&cursor=${next}` : ""}`);
      fetchedDecisions.push(...page.decisions);
      ({ next, more } = page);
    }
  }
  const decision = { selection: select(ids), expected: 3, choice: "hold", reason: "Ask Nora Quill", override: false };
  let isDeciding = true;
  const pendingDecisions = Promise.all(Array.from({ length: 6 }, () => decideApplicants(admin, decision))).finally(
    () => {
      isDeciding = false;
    },
  );
  while (isDeciding) await fetchNewDecisions();
  await pendingDecisions;
  await fetchNewDecisions();
  await fetchNewDecisions();
  const storedDecisions = await db.decision.findMany({ where: { applicant: { cycleId } } });
  expect(fetchedDecisions.map(({ decisionId }) => decisionId).sort()).toEqual(
    storedDecisions.map(({ id }) => id).sort(),
  );
  expect(fetchedDecisions).toHaveLength(18);
  expect(fetchedDecisions[0]).toMatchObject({ reason: "Ask ●●●●●●●●●●", decidedBy: admin.name });
  const [stored] = (await (await createClientWithScopes(admin, "unmasked"))(`/cycles/${cycleId}/decisions`)).decisions;
  expect(stored.reason).toBe("Ask Nora Quill");
});
