import { Readable } from "node:stream";
import { getCurrentForm } from "#lib/core/rounds/form";
import { requireRound } from "#lib/core/rounds/round";
import { recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { decideApplicants } from "#lib/features/decisions/decide";
import { writeCvs } from "#lib/features/imports/cv/write-cvs";
import { readStoredApplications } from "#lib/features/imports/read-stored";
import { addToCycle } from "#lib/features/imports/store-cycle";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { addCompany, renameCompany } from "#lib/features/people/manage-companies";
import { mergeCompanies } from "#lib/features/people/merge-companies";
import { addAnnotation, retractAnnotation } from "#lib/features/review/annotate";
import { setFlagVerdict } from "#lib/features/review/flags";
import { getReading } from "#lib/features/review/get-reading";
import { reopenRound } from "#lib/features/rounds/close-round";
import { importScores } from "#lib/features/rounds/import-scores";
import { saveRoundForm, updateRound } from "#lib/features/rounds/update-round";
import { saveTalent } from "#lib/features/talent/edit-talent";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import {
  createActor,
  createScorecard,
  DOCUMENTS,
  getViewedVersions,
  runJobsInline,
  submitScorecard,
} from "./review-fixture.ts";
import { approveClosing } from "./rounds-fixture.ts";

/**
 * Returns operations that change the record of the fixture's first applicant, by name. The cycle needs the assessment
 * round `test`. An operation returns false, or throws a `UserError`, if the current state does not allow it.
 */
export function createRecordOperations(
  { admin, cycleId, ids: [id], evaluators, select, assignReviewers },
  model,
  random,
) {
  const pick = (values) => values[Math.floor(random() * values.length)];
  const createText = () => `Text ${Math.floor(random() * 1e9)}`;
  const readApplicant = () => db.applicant.findUnique({ where: { id }, include: { role: true, flags: true } });
  const readApplication = async () =>
    (await readStoredApplications(db, cycleId, [(await readApplicant()).externalId]))[0];
  const documents = { cycleId, key: "documents" };

  async function replaceApplication(getChanges) {
    const application = await readApplication();
    await addToCycle(cycleId, [{ ...application, ...getChanges(application) }], "replace", { replacesWhole: true });
  }
  async function annotate(fields) {
    const { revisionId, resultId } = await getViewedVersions(id);
    await addAnnotation(admin, { revisionId, resultId, ...fields });
  }
  async function submit(reviewer) {
    const cites = [
      {
        revision: (await db.revision.findUnique({ where: { id: (await getViewedVersions(id)).revisionId } })).hash,
        sentence: 2,
      },
    ];
    const competencies = {
      initiative: { rating: pick([1, 3, 5]), note: createText(), cites },
      learning: { rating: 2, note: "", cites: [] },
    };
    await submitScorecard(reviewer, id, createScorecard(pick([1, 2, 3, 4]), createText(), competencies));
  }
  const decide = (round, choice) =>
    decideApplicants(admin, {
      selection: select([id], { round }),
      expected: 1,
      choice,
      reason: createText(),
      override: true,
      changesLaterDecisions: true,
    });

  return {
    submitOrAmend: () => submit(pick(evaluators)),
    async recordConflict() {
      const reviewer = evaluators.shift();
      evaluators.push(await createActor("evaluator"));
      await assignReviewers(evaluators, select([id]));
      await recordConflictOfInterest(reviewer, { applicantId: id, ...DOCUMENTS, reason: createText() });
    },
    replaceEssay: () =>
      replaceApplication(({ answers }) => ({
        answers: answers.with(0, { ...answers[0], text: `${createText()}. ${answers[0].text}` }),
      })),
    replaceRole: () => replaceApplication(() => ({ role: createText() })),
    replaceName: () => replaceApplication(() => ({ name: createText() })),
    async attachOrReplaceCv() {
      const attachment = {
        externalId: (await readApplicant()).externalId,
        cv: { text: `Skills\n${createText()}` },
        names: [],
      };
      await db.$transaction((tx) => writeCvs(tx, cycleId, [attachment]));
    },
    rerun: () => runJobsInline(admin, cycleId, undefined, pick([model, undefined])),
    openReading: () => getReading(admin, id, DOCUMENTS),
    correctSummary: () => annotate({ kind: "correction", target: "summary:overall", text: createText() }),
    editEvidence: () => annotate({ kind: pick(["mark", "dismissal"]), target: "initiative", sentence: 3 }),
    async undoCorrection() {
      const annotation = pick(
        await db.annotation.findMany({
          where: { revision: { applicantId: id }, retractedAt: null },
          orderBy: { createdAt: "asc" },
        }),
      );
      return annotation ? retractAnnotation(admin, annotation.id) : false;
    },
    async setVerdict() {
      const flag = (await readApplicant()).flags.find(({ kind }) => kind === "shared-passage");
      return flag ? setFlagVerdict(admin, { id: flag.id, verdict: pick(["confirmed", "dismissed"]) }) : false;
    },
    async toggleOptOut() {
      const { externalId, optedOut } = await readApplicant();
      await setOptOut(admin, { cycleId, codes: [externalId], optedOut: !optedOut });
    },
    async editTalent() {
      const { version, content } = await getCurrentTalent(cycleId);
      const competencies = content.competencies.map((entry) => ({
        ...entry,
        name: { ko: createText(), en: createText() },
      }));
      await saveTalent(admin, { cycleId, baseVersion: version, content: { ...content, competencies } });
    },
    async editForm() {
      const { version } = await getCurrentForm((await requireRound(cycleId, documents.key)).id);
      await saveRoundForm(admin, {
        ...documents,
        baseVersion: version,
        weights: { initiative: pick([0, 2, 5]) },
        briefing: createText(),
      });
    },
    renameRound: () => updateRound(admin, { ...documents, name: createText() }),
    async closeAndReopenRound() {
      await approveClosing(admin, documents);
      await reopenRound(admin, { ...documents, reason: createText() });
    },
    renameCompany: async () => renameCompany(admin, { id: (await readApplicant()).role.companyId, name: createText() }),
    mergeCompany: async () =>
      mergeCompanies(admin, {
        sourceId: (await readApplicant()).role.companyId,
        targetId: await addCompany(admin, createText()),
      }),
    async renumber() {
      // Another applicant takes the generated id, so this one gets a new one.
      const { externalId, hasGeneratedId } = await readApplicant();
      const answers = [{ question: "Question", text: createText() }];
      await addToCycle(cycleId, [{ id: externalId, name: createText(), role: "Other", answers }]);
      return hasGeneratedId && (await readApplicant()).externalId !== externalId;
    },
    async importScore() {
      const table = `id,score\n${(await readApplicant()).externalId},${pick([40, 55.5, 90])}\n`;
      await importScores(admin, { cycleId, key: "test" }, Readable.from([Buffer.from(table)]), {
        idColumn: 0,
        scoreColumn: 1,
      });
    },
    advance: () => decide("documents", "advance"),
    decideDocuments: () => decide("documents", pick(["advance", "hold", "waitlist", "decline", "withdrawn"])),
    decideAssessment: () => decide("test", pick(["advance", "hold", "noShow"])),
  };
}
