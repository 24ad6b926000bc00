import { openReading } from "./actions.ts";
import { assignToAll, createAnalyzedCycle } from "./seed.ts";
import { test as base, signIn } from "./shared-server.ts";

/** Opens `page` on the first of three analysed applicants, as one of the two evaluators assigned to them. */
export const test = base.extend({
  async page({ page, admin, evaluator, otherEvaluator }, use) {
    const cycle = await createAnalyzedCycle(admin);
    await assignToAll(admin, cycle, [evaluator, otherEvaluator]);
    await signIn(page, evaluator);
    await openReading(page, cycle.applicantPaths[0]);
    await use(page);
  },
});
