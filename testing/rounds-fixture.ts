import { Readable } from "node:stream";
import { listRounds } from "#lib/core/rounds/round";
import { decideApplicants } from "#lib/features/decisions/decide";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { listApplicants } from "#lib/features/review/list-applicants";
import { changeRounds } from "#lib/features/rounds/change-rounds";
import { closeRound, previewClosing } from "#lib/features/rounds/close-round";
import { importScores, previewScores } from "#lib/features/rounds/import-scores";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "./applicants.ts";
import { createActor } from "./review-fixture.ts";

/** Applies `change`, and confirms whatever effects it has. */
async function applyRoundChange(admin, cycleId, change) {
  const { effects } = await changeRounds(admin, { cycleId, change });
  return changeRounds(admin, { cycleId, change, confirmedEffects: effects });
}

/** Adds the assessment round `test` after `afterKey`, and returns its reference. */
export async function addAssessmentRound({ admin, cycleId }, afterKey = "documents") {
  await applyRoundChange(admin, cycleId, { type: "add", name: "Test", kind: "assessment", afterKey });
  return { cycleId, key: "test" };
}

export const createClosing = async (admin, ref) => ({
  ...ref,
  approver: "Dana Director",
  note: "",
  unfinished: await previewClosing(admin, ref),
});

export const approveClosing = async (admin, ref) => closeRound(admin, await createClosing(admin, ref));

/** Creates a cycle that is not analysed, with an applicant at company A for each of `externalIds`. */
export async function createRoundsFixture(externalIds = ["001", "002", "003", "004"]) {
  const applications = externalIds.map((id) => ({ ...ENGLISH, id, company: "A" }));
  const cycleId = await storeCycle({ name: "Test", sample: false }, applications);
  const admin = await createActor("admin");
  const ids = (await db.applicant.findMany({ where: { cycleId }, orderBy: { position: "asc" } })).map(({ id }) => id);
  const sendTable = (operation) => (content, options) =>
    operation(admin, { cycleId, key: "test" }, Readable.from([Buffer.from(content)]), options);
  return {
    cycleId,
    admin,
    ids,
    applyChange: (change) => applyRoundChange(admin, cycleId, change),
    listKeys: async () => (await listRounds(cycleId)).map(({ key }) => key),
    listCodes: async (filter) => (await listApplicants(admin, cycleId, filter)).rows.map(({ code }) => code),
    previewTable: sendTable(previewScores),
    importTable: sendTable(importScores),
    decide: (round, applicantIds, choice) =>
      decideApplicants(admin, {
        selection: { cycleId, ids: applicantIds, filter: { round } },
        expected: applicantIds.length,
        choice,
        reason: "Test",
        override: true,
      }),
    listAuditDetails: async () =>
      (await db.auditEvent.findMany({ where: { cycleId, subject: "round" }, orderBy: { id: "asc" } })).map(
        ({ detail }) => detail,
      ),
  };
}
