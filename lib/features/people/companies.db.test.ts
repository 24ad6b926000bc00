import { expect, test } from "vitest";
import { loadActors } from "#lib/core/auth/auth";
import { planImport } from "#lib/features/imports/plan-import";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { listApplicants } from "#lib/features/review/list-applicants";
import { db } from "#lib/platform/db/client";
import { createActor, createScorecard, DOCUMENTS, submitScorecard } from "#testing/review-fixture";
import { applyFormerNames } from "./apply-former-names.ts";
import { invitePeople } from "./invite-people.ts";
import { addCompany, listCompanies, removeFormerName, renameCompany } from "./manage-companies.ts";
import { mergeCompanies, previewMerge } from "./merge-companies.ts";
import { resolveAccess } from "./resolve-access.ts";

const admin = await createActor("admin");
const createRow = (id, company, role = "Sales") => ({
  id,
  name: "",
  company,
  role,
  answers: [{ question: "Why?", text: "I packed boxes." }],
});
const listRoles = (cycleId) =>
  db.role.findMany({ where: { cycleId }, include: { company: true }, orderBy: { title: "asc" } });

let pairCount = 0;
/** Two companies with a Sales role each in one cycle. The source also has a Design role. */
async function createPair() {
  const [source, target] = [`Source ${++pairCount}`, `Target ${pairCount}`];
  const [sourceId, targetId] = [await addCompany(admin, source), await addCompany(admin, target)];
  const rows = [createRow("S1", source), createRow("S2", source, "Design"), createRow("T1", target)];
  const cycleId = await storeCycle({ name: "Test", sample: false, companies: [source] }, rows);
  const applicant = await db.applicant.findFirst({ where: { cycleId, externalId: "S1" } });
  return { source, target, cycleId, applicant, merge: { sourceId, targetId } };
}

test("only an admin manages companies", async () => {
  const { merge } = await createPair();
  for (const actor of [undefined, await createActor("recruiter"), await createActor("evaluator")])
    for (const operation of [listCompanies, addCompany, renameCompany, removeFormerName, previewMerge, mergeCompanies])
      await expect(operation(actor, merge)).rejects.toMatchObject({ code: actor ? "forbidden" : "signedOut" });
});

test("another company's current or former name is rejected until it is removed", async () => {
  const { source, target, merge } = await createPair();
  await expect(renameCompany(admin, { id: merge.sourceId, name: target })).rejects.toMatchObject({
    code: "companyExists",
  });
  await renameCompany(admin, { id: merge.sourceId, name: "Renamed once" });
  await expect(addCompany(admin, source)).rejects.toMatchObject({ code: "companyFormerName" });
  await removeFormerName(admin, source);
  expect(await addCompany(admin, source)).not.toBe(merge.sourceId);
});

test("a rename applies to later imports and to the cycle's company names", async () => {
  const { source, cycleId, merge } = await createPair();
  await renameCompany(admin, { id: merge.sourceId, name: "Renamed" });
  const laterId = await storeCycle({ name: "Later", sample: false }, [createRow("L1", source)]);
  expect(await listRoles(laterId)).toMatchObject([{ company: { id: merge.sourceId, name: "Renamed" } }]);
  expect(await applyFormerNames(db, cycleId, [createRow("S1", source)])).toEqual([createRow("S1", "Renamed")]);
  expect((await planImport(db, cycleId, [createRow("S1", source)])).rows).toMatchObject([{ outcome: "identical" }]);
  expect((await db.cycle.findUnique({ where: { id: cycleId } })).companies).toEqual([source, "Renamed"]);
});

test("a merge matches its preview, and the preview changes nothing", async () => {
  const { source, target, cycleId, applicant, merge } = await createPair();
  const recruiter = await createActor("recruiter", [source]);
  await invitePeople(admin, [{ name: "N", email: "pending@example.com", role: "recruiter", companies: [target] }]);
  const precedents = { create: { companyId: merge.sourceId, criterion: "c", verdict: "met", text: "Text" } };
  await db.screeningCase.create({ data: { applicantId: applicant.id, precedents } });

  const summary = await previewMerge(admin, merge);
  expect(summary).toEqual({
    roleCount: 2,
    applicantCount: 2,
    precedentCount: 1,
    recruiterCount: 2,
    linkCount: 1,
    combinedRoleCount: 1,
    retitledRoles: [],
  });
  expect(await listRoles(cycleId)).toHaveLength(3);

  expect(await mergeCompanies(admin, merge)).toEqual(summary);
  expect(await loadActors([recruiter.id])).toMatchObject([{ companyIds: [merge.targetId] }]);
  expect(await db.precedent.findMany()).toMatchObject([{ companyId: merge.targetId }]);
  expect(await db.invitation.count()).toBe(0);
  expect(await listCompanies(admin)).toContainEqual({
    id: merge.targetId,
    name: target,
    formerNames: [source],
    roleCount: 2,
    recruiterCount: 2,
  });
});

test("roles with one title are combined, with their applicants, openings, ratings and search entries", async () => {
  const { cycleId, applicant, merge } = await createPair();
  await db.role.updateMany({ where: { cycleId }, data: { openings: 2 } });
  await submitScorecard(admin, applicant.id, createScorecard(4));
  await mergeCompanies(admin, merge);

  const roles = await listRoles(cycleId);
  expect(roles).toMatchObject([
    { title: "Design", openings: 2 },
    { title: "Sales", openings: 4 },
  ]);
  const role = roles[1].id;
  for (const q of [undefined, "boxes"])
    expect(await listApplicants(admin, cycleId, { ...DOCUMENTS, role, q })).toMatchObject({ total: 2 });
  expect(await db.assignmentCounter.findMany({ where: { reviewerId: admin.id } })).toMatchObject([
    { roleId: role, status: "submitted", count: 1 },
  ]);
});

test("a role with screening criteria is retitled instead of combined, and later rows match it", async () => {
  const { source, target, cycleId, applicant, merge } = await createPair();
  const content = { posting: {}, criteria: [], refused: [], calls: [], origin: "approved" };
  await db.rubric.create({ data: { ...content, roleId: applicant.roleId, version: 1, authorId: admin.id } });
  const title = `Sales (${source})`;
  expect(await mergeCompanies(admin, merge)).toMatchObject({ combinedRoleCount: 0, retitledRoles: [title] });
  expect(await db.rubric.findMany({ include: { role: true } })).toMatchObject([
    { role: { title, companyId: merge.targetId } },
  ]);
  expect(await applyFormerNames(db, cycleId, [createRow("S3", source), createRow("T2", target)])).toEqual([
    createRow("S3", target, title),
    createRow("T2", target),
  ]);
});

test("a source role that is larger than the target's is combined too", async () => {
  const { source, target, merge } = await createPair();
  const rows = [createRow("S1", source), createRow("S2", source), createRow("T1", target)];
  const cycleId = await storeCycle({ name: "Larger", sample: false }, rows);
  await mergeCompanies(admin, merge);
  const roles = await listRoles(cycleId);
  expect(roles).toMatchObject([{ title: "Sales", companyId: merge.targetId }]);
  expect(await db.applicant.count({ where: { roleId: roles[0].id } })).toBe(3);
});

test("a company cannot be merged into itself", async () => {
  const { sourceId } = (await createPair()).merge;
  await expect(mergeCompanies(admin, { sourceId, targetId: sourceId })).rejects.toMatchObject({ code: "invalidInput" });
});

test("a name that differs only in case is the same company", async () => {
  const id = await addCompany(admin, "Fernway Foods");
  await expect(addCompany(admin, "FERNWAY foods")).rejects.toMatchObject({ code: "companyExists" });
  const access = await resolveAccess(db, { role: "recruiter", companies: ["fernway foods"] }, "a@example.com");
  expect(access.companies).toMatchObject([{ id }]);
});
