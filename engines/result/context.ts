import type { Essay } from "#engines/essay/essay";
import type { BatchCompleter } from "#engines/model/batch-completer";
import type { TalentModel } from "#engines/talent/talent-model";

/** The inputs of every stage. The type of `essay` accepts only the masked view. */
export interface StageContext {
  essay: Essay<"masked">;
  talent: TalentModel;
  completeBatch: BatchCompleter;
  /** Accepts first drafts without checks. Only experiments set it, to measure the effect of the checks. */
  skipChecks?: boolean;
}
