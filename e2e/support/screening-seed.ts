import { getReading } from "#lib/features/review/get-reading";
import { recordPreDecision, submitSignOff } from "#lib/features/screening/cases";
import { getRoleScreening, setScreeningSettings } from "#lib/features/screening/role-screening";
import { approveRubric, draftFromPosting } from "#lib/features/screening/rubrics";
import { DOCUMENTS } from "#testing/review-fixture";
import { POSTING } from "#testing/screening";
import { analyzeCycle, createCycle } from "./seed.ts";

export const ROLE = "Operations analyst";
export const CONSISTENT_CV = [
  "Operations analyst at a parcel depot, 2019 to 2024",
  "I ran the analysis of three years of loading logs and found why vans left late.",
  "I led the training of twelve night shift staff on the new scanners.",
];
export const CONTRADICTORY_CV = [...CONSISTENT_CV, "I joined the depot in 2022 as a trainee."];

/** A model script that reports the two start dates of `CONTRADICTORY_CV`. */
export function reportContradiction({ stage, sentences }, reply) {
  const [first, second] = sentences.filter(({ text }) => /2019 to 2024|joined the depot in 2022/.test(text));
  if (stage === "contradictions" && second)
    reply.contradictions.push({ first: first.index, second: second.index, about: "dates" });
}

export const createCvCycle = () =>
  createCycle([
    { id: "C1", name: "Nora Quill", role: ROLE, answers: [], cv: CONSISTENT_CV.join("\n") },
    { id: "C2", name: "Omar Vane", role: ROLE, answers: [], cv: CONTRADICTORY_CV.join("\n") },
  ]);

export async function approveDraftedCriteria(recruiter, { roleId }) {
  await draftFromPosting(recruiter, { roleId, text: POSTING });
  const [{ version, criteria }] = (await getRoleScreening(recruiter, roleId)).versions;
  await approveRubric(recruiter, { roleId, baseVersion: version, criteria });
}

/** Returns a cycle in which C1 and C2 await sign-off, with the model's suggestions on. */
export async function createScreenedCycle(admin, recruiter) {
  const cycle = await createCvCycle();
  await setScreeningSettings(admin, { roleId: cycle.roleId, suggests: true, seniorIds: [] });
  await approveDraftedCriteria(recruiter, cycle);
  return analyzeCycle(recruiter, cycle, { screenedRoleId: cycle.roleId });
}

/** Records `choice` as the actor's view and signs the current gate. `unclearCriterion` overrides that verdict. */
export async function signCase(actor, applicantId, choice, reason, unclearCriterion) {
  await recordPreDecision(actor, { applicantId, choice });
  const { resultId, gate, findings } = (await getReading(actor, applicantId, DOCUMENTS)).screening;
  const finding = findings.find(({ text }) => text === unclearCriterion);
  const verdicts = finding ? { [finding.criterion]: "unclear" } : {};
  await submitSignOff(actor, { applicantId, resultId, gate, choice, reason, verdicts, escalate: false });
}
