import { ENGLISH, KOREAN } from "#testing/applicants";
import { runMitjul } from "#testing/mitjul-process";
import { createScorecard, submitScorecard } from "#testing/review-fixture";
import { analyzeCycle, createCycle, recordDecision } from "./seed.ts";
import { test as base, MITJUL_DATA_DIR, signIn } from "./shared-server.ts";

/** Occurs in the first applicant's id, name, essay, rating and decision, and nowhere else. */
export const MARKER = "zorblatt";

const [firstAnswer, secondAnswer] = ENGLISH.answers;
export const MARKED_APPLICATIONS = [
  {
    ...ENGLISH,
    id: `${MARKER}-1`,
    name: `Ida ${MARKER}y`,
    answers: [firstAnswer, { ...secondAnswer, text: `I tuned the ${MARKER} for the drivers. ${secondAnswer.text}` }],
  },
  { ...ENGLISH, id: "T-2", name: "Omar Vane" },
  { ...KOREAN, id: "T-3" },
];

export const replayMarkedApplicant = () => runMitjul(["replay", `${MARKER}-1`], { MITJUL_DATA_DIR });

export const test = base.extend<{ declinedApplicant: { id: string; path: string } }>({
  /** Signs `page` in as the admin, who has read, rated and declined this applicant. The verifier rejected one draft. */
  async declinedApplicant({ page, admin, model }, use) {
    let rejectionCount = 0;
    model.script = ({ stage, items }, reply) => {
      const item = stage === "verify" && items.find(({ line }) => line.includes(MARKER) && line.includes("applicant"));
      if (item && !rejectionCount++) reply[item.key] = { verdict: "wrong-attribution", reason: "Not theirs." };
    };
    const cycle = await analyzeCycle(admin, await createCycle(MARKED_APPLICATIONS));
    const [[id], [path]] = [cycle.applicantIds, cycle.applicantPaths];
    await signIn(page, admin);
    await page.request.get(path);
    await submitScorecard(admin, id, createScorecard(2, `Thin on the ${MARKER}.`));
    await recordDecision(admin, cycle, [id], "decline", `No ${MARKER} licence.`);
    await use({ id, path });
  },
});
