import { randomUUID } from "node:crypto";
import { defaultTalentModel } from "#engines/talent/talent-model";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { requireRound } from "#lib/core/rounds/round";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "./applicants.ts";
import { uploadCvs } from "./cvs.ts";
import {
  createCompany,
  createLabel,
  createMerge,
  createPendingBatch,
  createScreeningCase,
  createUpload,
  createWebhook,
  draftApproval,
  getAssessmentRound,
  getClosedRound,
  getModelCycle,
  uploadTable,
} from "./permission-fixture.ts";
import { createScorecard, DOCUMENTS, FIRST_SAVE, getViewedVersions } from "./review-fixture.ts";
import { createClosing } from "./rounds-fixture.ts";
import { POSTING } from "./screening.ts";

const ADMIN = ["admin"];
const STAFF = ["admin", "recruiter"];
const READERS = [...STAFF, "evaluator"];
/** These operations allow everyone with the role, and filter their result by the actor's access. */
const ANY_STAFF = [...STAFF, "otherRecruiter"];
const ANYONE = [...READERS, "idleEvaluator", "otherRecruiter"];

const getCycleArguments = ({ cycleId }) => [cycleId];
async function registerModelWorker() {
  await db.worker.create({ data: { id: randomUUID(), applicants: 0, calls: 0, hasModel: true, seenAt: new Date() } });
  return [];
}
const getApplicantArguments = ({ id }) => [id];

/**
 * For each operation, by its exported name: the actors of `createPermissionFixture` who are allowed, and a function of
 * `(fixture, actor)` that returns the arguments after the actor. Every other actor must be denied.
 */
export const PERMISSION_CASES = {
  // People and companies
  listPeople: [ADMIN],
  listReaders: [ANY_STAFF],
  invitePeople: [ADMIN, () => [[{ name: "N", email: "n@example.com", role: "admin", companies: [] }]]],
  importRoster: [ADMIN, () => [createUpload("name,email\nR,r@example.com")]],
  updatePerson: [ADMIN, ({ evaluators }) => [{ id: evaluators[2].id, active: false }]],
  resetPassword: [ADMIN, ({ evaluators }) => [evaluators[2].id]],
  listCompanies: [ADMIN],
  addCompany: [ADMIN, () => [randomUUID()]],
  renameCompany: [ADMIN, async ({ admin }) => [{ id: await createCompany(admin), name: randomUUID() }]],
  removeFormerName: [
    ADMIN,
    async ({ admin }) => {
      const data = { name: randomUUID(), companyId: await createCompany(admin) };
      return [(await db.companyAlias.create({ data })).name];
    },
  ],
  previewMerge: [ADMIN, async (fixture) => [await createMerge(fixture)]],
  mergeCompanies: [ADMIN, async (fixture) => [await createMerge(fixture)]],

  // API keys and webhooks
  issueKey: [ADMIN, () => [{ kind: "api", name: "ATS", scopes: ["read"] }]],
  revokeKey: [ADMIN, () => [randomUUID()]],
  listKeys: [ADMIN],
  addWebhook: [ADMIN, () => [{ url: "https://hooks.invalid/" }]],
  removeWebhook: [ADMIN, async ({ admin }) => [await createWebhook(admin)]],
  resendFailedDeliveries: [ADMIN, async ({ admin }) => [{ webhookId: await createWebhook(admin) }]],
  listWebhooks: [ADMIN],
  listDeliveries: [ADMIN, () => [{}]],

  // Imports
  createSampleCycle: [ADMIN, () => ["en"]],
  createCycle: [ADMIN, () => [{ name: "Spring", blind: true, companies: [] }]],
  importList: [ADMIN, ({ cycleId }) => [cycleId, { applicants: [{ ...ENGLISH, id: "T-3" }] }]],
  saveTableUpload: [ADMIN, () => [createUpload("id,Why?\n1,Because.")]],
  previewTable: [ADMIN, async ({ admin }) => [{ uploadId: await uploadTable(admin), options: {} }]],
  importTable: [
    ADMIN,
    async ({ admin, cycleId }) => [{ uploadId: await uploadTable(admin), options: {}, into: { cycleId } }],
  ],
  discardTableUpload: [ADMIN, async ({ admin }) => [await uploadTable(admin)]],
  getImportResult: [ANY_STAFF, ({ cycleId }) => [cycleId, randomUUID()]],
  attachCvs: [
    ADMIN,
    async ({ admin, cycleId }) => [{ uploads: await uploadCvs(admin, { "T-1.txt": "SQL" }), into: { cycleId } }],
  ],
  confirmCvs: [ADMIN, async ({ admin }) => [{ batchId: await createPendingBatch(admin), confirmations: [] }]],
  renewCvBatch: [ADMIN, async ({ admin }) => [await uploadTable(admin)]],
  discardCvBatch: [ADMIN, async ({ admin }) => [await uploadTable(admin)]],
  confirmPairing: [ADMIN, ({ selection }) => [selection]],

  // Cycles and runs
  listCycles: [ANY_STAFF],
  getCycleList: [ANY_STAFF],
  getCycle: [STAFF, getCycleArguments],
  getRoundList: [STAFF, getCycleArguments],
  getRoundReport: [STAFF, ({ cycleId }) => [cycleId, "documents"]],
  setOpenings: [ADMIN, ({ roleId }) => [{ roleId, openings: 1 }]],
  getTalentHistory: [ADMIN, getCycleArguments],
  saveTalent: [ADMIN, ({ cycleId }) => [{ cycleId, baseVersion: 1, content: defaultTalentModel }]],
  startRun: [ADMIN, async () => [await storeCycle({ name: "R", sample: false }, [{ ...ENGLISH, company: "A" }])]],
  pauseRun: [ADMIN, getCycleArguments],
  resumeRun: [ADMIN, getCycleArguments],
  cancelRun: [ADMIN, getCycleArguments],
  getProgress: [STAFF, getCycleArguments],
  getRunProgress: [STAFF, getCycleArguments],
  listRuns: [STAFF, getCycleArguments],
  getRun: [STAFF, async ({ cycleId }) => [(await db.run.findFirst({ where: { cycleId } })).id]],
  getWorkload: [ADMIN],
  getModelTest: [ADMIN],
  startModelTest: [ADMIN, registerModelWorker],
  cancelModelTest: [ADMIN],
  getServerReports: [ADMIN, () => ["en"]],

  // Rounds
  getRoundOverview: [STAFF, getCycleArguments],
  changeRounds: [
    ADMIN,
    ({ cycleId }) => [{ cycleId, change: { type: "add", name: "N", kind: "review", afterKey: "interviews" } }],
  ],
  updateRound: [ADMIN, ({ cycleId }) => [{ cycleId, key: "documents", name: "N" }]],
  saveRoundForm: [ADMIN, ({ cycleId }) => [{ cycleId, key: "documents", baseVersion: 1, weights: {}, briefing: "B" }]],
  previewClosing: [ADMIN, ({ cycleId }) => [{ cycleId, key: "documents" }]],
  closeRound: [
    ADMIN,
    async (fixture) => [await createClosing(fixture.admin, { cycleId: fixture.cycleId, key: "documents" })],
  ],
  reopenRound: [ADMIN, async (fixture) => [{ ...(await getClosedRound(fixture)), reason: "R" }]],
  previewScores: [ADMIN, async (fixture) => [await getAssessmentRound(fixture), createUpload("ID,Score\nT-1,5")]],
  importScores: [ADMIN, async (fixture) => [await getAssessmentRound(fixture), createUpload("ID,Score\nT-1,5")]],

  // Review
  listApplicants: [STAFF, ({ cycleId }) => [cycleId, { ...DOCUMENTS, q: "depot" }]],
  findApplicants: [STAFF, ({ cycleId }) => [{ cycleId, ...DOCUMENTS, limit: 20 }]],
  assignReaders: [
    STAFF,
    ({ selection, evaluators }) => [{ selection, readerIds: [evaluators[2].id], plan: { readersEach: 2 } }],
  ],
  recordConflictOfInterest: [["evaluator"], ({ id }) => [{ applicantId: id, ...DOCUMENTS, reason: "A friend" }]],
  getQueues: [ANYONE],
  getReading: [READERS, ({ id }) => [id, DOCUMENTS]],
  prioritizeApplicant: [READERS, getApplicantArguments],
  addReadingTime: [READERS, ({ version }) => [{ resultId: version.resultId, seconds: 1, first: true }]],
  previewMaskedText: [STAFF, ({ id }) => [{ applicantId: id, text: "A note" }]],
  saveScorecard: [
    READERS,
    async ({ id }) => [id, { ...FIRST_SAVE, card: createScorecard(3), submit: await getViewedVersions(id) }],
  ],
  addAnnotation: [READERS, ({ version }) => [{ ...version, kind: "mark", target: "learning", sentence: 2 }]],
  retractAnnotation: [
    READERS,
    async ({ version, actors }) => {
      const data = { ...version, kind: "mark", target: "learning", authorId: actors.evaluator.id };
      return [(await db.annotation.create({ data })).id];
    },
  ],
  setFlagVerdict: [
    STAFF,
    async ({ id }) => {
      const data = { applicantId: id, kind: "other-company", answer: await db.flag.count() };
      return [{ id: (await db.flag.create({ data })).id, verdict: "confirmed" }];
    },
  ],
  previewDecision: [STAFF, ({ selection }) => [selection]],
  resolveSelection: [STAFF, ({ selection }) => [selection]],
  decideApplicants: [
    STAFF,
    ({ selection }) => [{ selection, expected: 1, choice: "hold", reason: "R", override: false }],
  ],
  getKit: [READERS, getApplicantArguments],
  getKits: [ANYONE, ({ ids }) => [{ ids }]],
  listInterviewDays: [ANYONE, async ({ cycleId }) => [await requireRound(cycleId, "interviews")]],
  saveKit: [
    READERS,
    async ({ id }) => {
      const baseVersion = (await db.kit.findFirst({ where: { applicantId: id } }))?.version ?? 0;
      return [{ applicantId: id, baseVersion, day: null, questions: [] }];
    },
  ],

  // Screening
  readPosting: [ANY_STAFF, () => [createUpload(POSTING)]],
  draftFromPosting: [STAFF, ({ roleId }) => [{ roleId, text: POSTING }]],
  approveRubric: [STAFF, async (fixture) => [await draftApproval(fixture)]],
  getRoleScreening: [STAFF, ({ roleId }) => [roleId]],
  setScreeningSettings: [ADMIN, ({ roleId }) => [{ roleId, suggests: true, seniorIds: [] }]],
  stopScreening: [STAFF, ({ roleId }) => [roleId]],
  recordPreDecision: [STAFF, async () => [{ ...(await createScreeningCase()), choice: "hold" }]],
  submitSignOff: [
    STAFF,
    async () => [{ ...(await createScreeningCase()), gate: "signOff", choice: "hold", reason: "R", verdicts: {} }],
  ],

  // Quality and adverse impact
  getQuality: [ADMIN, getCycleArguments],
  exportPreferences: [ADMIN, getCycleArguments],
  listDatasets: [ADMIN, getCycleArguments],
  createDataset: [ADMIN, ({ cycleId }) => [{ cycleId, name: "Set", size: 1 }]],
  deleteDataset: [
    ADMIN,
    async ({ cycleId }) => [(await db.dataset.create({ data: { cycleId, name: randomUUID() } })).id],
  ],
  createLabelSample: [STAFF, async (fixture) => [(await getModelCycle(fixture)).cycleId]],
  getLabelQueue: [STAFF, getCycleArguments],
  getLabelTask: [ANY_STAFF, getCycleArguments],
  saveLabelAnswer: [STAFF, async (fixture, actor) => [{ id: await createLabel(fixture, actor), truth: true }]],
  retractLabelAnswer: [STAFF, async (fixture, actor) => [await createLabel(fixture, actor)]],
  importCohorts: [ADMIN, ({ cycleId }) => [cycleId, createUpload("Applicant ID,Gender\nT-1,F\n")]],
  deleteCohorts: [ADMIN, getCycleArguments],
  getImpact: [ADMIN, ({ cycleId }) => [cycleId, DOCUMENTS]],

  // Exports and appeals
  exportRows: [STAFF, ({ cycleId }) => [cycleId, "ratings", "en"]],
  exportResultsZip: [STAFF, getCycleArguments],
  listResults: [STAFF, ({ cycleId }) => [cycleId, { limit: 10 }]],
  getResult: [STAFF, getApplicantArguments],
  listDecisions: [STAFF, ({ cycleId }) => [cycleId, { limit: 10 }]],
  getCalls: [STAFF, ({ id }) => [id, "en"]],
  getAppeal: [STAFF, ({ id }) => [id, "en"]],
  exportAppeal: [STAFF, ({ id }) => [id, "en"]],
  getRecordHeading: [STAFF, getApplicantArguments],

  // Audit log, erasure and opt-outs
  listAudit: [ADMIN, () => [{}]],
  exportAudit: [ADMIN, () => [{}]],
  eraseApplicant: [ADMIN, ({ id }) => [{ id, confirmation: "T-1" }]],
  eraseCycle: [ADMIN, ({ cycleId }) => [{ id: cycleId, confirmation: "Test" }]],
  getReceipt: [ADMIN, async ({ admin }) => [await writeAuditEvent(admin, "erased", "cycle")]],
  getRetention: [ADMIN, getCycleArguments],
  setRetention: [ADMIN, ({ cycleId }) => [{ cycleId, closedOn: null, retentionDays: 9 }]],
  setLegalHold: [ADMIN, ({ cycleId }) => [{ cycleId, legalHold: true }]],
  setOptOut: [ADMIN, ({ cycleId }) => [{ cycleId, codes: ["T-1"], optedOut: true }]],
  listOptedOut: [ADMIN, getCycleArguments],
};
