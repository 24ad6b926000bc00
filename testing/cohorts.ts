import { Readable } from "node:stream";
import { decideApplicants } from "#lib/features/decisions/decide";
import { getImpact } from "#lib/features/impact/get-impact";
import { importCohorts } from "#lib/features/impact/store-cohorts";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { createActor, DOCUMENTS } from "./review-fixture.ts";

export const createTable = (...rows) => Readable.from([Buffer.from(rows.join("\n"))]);
export const createRange = (length) => Array.from({ length }, (_, index) => index);
export const createGenderTable = (size) =>
  createTable("수험번호,Gender", ...createRange(size).map((index) => `A${index},${index % 2 ? "Women" : "Men"}`));

export async function createCohortCycle(size) {
  const answers = [{ question: "Why?", text: "I packed boxes." }];
  const applications = createRange(size).map((index) => ({
    id: `A${index}`,
    name: "",
    role: "Sales",
    company: "A",
    answers,
  }));
  const cycleId = await storeCycle({ name: "Test", sample: false }, applications);
  const admin = await createActor("admin");
  const applicantIds = (await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } })).map(
    ({ id }) => id,
  );
  return {
    cycleId,
    admin,
    applicantIds,
    uploadCohorts: (upload) => importCohorts(admin, cycleId, upload),
    getReport: (filter) => getImpact(admin, cycleId, { ...DOCUMENTS, ...filter }),
    listStoredCohorts: async () =>
      (await db.cohort.findMany({ where: { applicant: { cycleId } } }))
        .map(({ applicantId, attribute, value }) => `A${applicantIds.indexOf(applicantId)} ${attribute} ${value}`)
        .sort(),
    decideWhere(choice, predicate, round = "documents") {
      const ids = applicantIds.filter((_, index) => predicate(index));
      const selection = { cycleId, ids, filter: { round } };
      return decideApplicants(admin, {
        selection,
        expected: ids.length,
        choice,
        reason: "Read",
        override: true,
        changesLaterDecisions: true,
      });
    },
  };
}
