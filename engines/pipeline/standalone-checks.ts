// Applies the pipeline's claim and policy checks to external text, for `mitjul check` and the model test.

import { createEssayView } from "#engines/essay/essay";
import { normalizeText } from "#engines/essay/normalize-text";
import { getSentenceNumbers } from "#engines/essay/sentence-numbers";
import { checkAgainstSource } from "#engines/grounding/check-claim";
import { verifyStatements } from "#engines/grounding/verify";
import type { Violation } from "#engines/grounding/violation";
import { createMaskedRevision } from "#engines/masking/masker";
import { createBatchCompleter, type Model } from "#engines/model/batch-completer";
import { createMemoryJournal } from "#engines/model/journal";
import { CATEGORIES } from "#engines/policy/categories";
import { screenQuestions } from "#engines/policy/screen";
import type { StageContext } from "#engines/result/context";
import { defaultTalentModel } from "#engines/talent/talent-model";

/** `unchecked` is set if the model returned no verdict. An unchecked line never passes. */
type Verdict<T> = T & { unchecked?: true };
type ClaimVerdict = Verdict<{ supported: boolean; reasons: string[] }>;

interface Claim {
  source: string;
  claim: string;
}

/** The number of questions to pass to one `checkStandaloneQuestions` call. */
export const QUESTION_BATCH_SIZE = 24;

async function createStandaloneContext(text: string, model: Model | undefined): Promise<StageContext> {
  const essay = createEssayView(
    createMaskedRevision({ name: "", role: "", answers: [{ question: "", text }] }, false),
    "masked",
  );
  return {
    essay,
    talent: defaultTalentModel,
    completeBatch: await createBatchCompleter(model, essay, { journal: createMemoryJournal() }),
  };
}

/** Applies the code checks and then, if they pass and `model` is set, the verifier. */
export async function checkStandaloneClaim(line: Claim, model: Model | undefined): Promise<ClaimVerdict> {
  const violations = checkAgainstSource(normalizeText(line.claim), normalizeText(line.source));
  return model && !violations.length ? verifyStandaloneClaim(line, model) : toClaimVerdict(violations);
}

/** Applies only the verifier. */
export async function verifyStandaloneClaim({ source, claim }: Claim, model: Model): Promise<ClaimVerdict> {
  const context = await createStandaloneContext(normalizeText(source), model);
  const sentences = [{ text: normalizeText(claim), cites: getSentenceNumbers(context.essay.sentences) }];
  const [reply] = await verifyStatements(context, [{ sentences }], 1);
  if (reply && !reply.failureReason) return toClaimVerdict(reply.value);
  return { supported: false, reasons: [`The verifier gave no verdict (${reply?.failureReason}).`], unchecked: true };
}

const toClaimVerdict = (violations: Violation[]): ClaimVerdict => ({
  supported: !violations.length,
  reasons: violations.map(({ feedback }) => feedback),
});

export async function checkStandaloneQuestions(
  texts: string[],
  model: Model | undefined,
): Promise<Verdict<{ allowed: boolean; category: string | null }>[]> {
  const questions = texts.map(normalizeText);
  const verdicts = await screenQuestions(
    (await createStandaloneContext("", model)).completeBatch,
    questions,
    CATEGORIES,
    1,
  );
  return questions.map((question) => {
    const { category, failureReason } = verdicts.get(question) ?? {};
    if (failureReason && failureReason !== "no-model") return { allowed: false, category: null, unchecked: true };
    return { allowed: !category, category: category?.id ?? null };
  });
}
