import { getSentenceNumbers } from "#engines/essay/sentence-numbers";
import { findProhibitedTopic } from "#engines/policy/rules";
import type { QuestionSet } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { findCueSentences } from "#engines/stages/evidence/cue-sentences";
import { type Area, getProhibitedCategories } from "#engines/talent/talent-model";

/** Returns the first core question of `area` that the policy allows, with cue sentences as its sources. */
export function buildCoreSet({ essay, talent }: StageContext, area: Area): Partial<QuestionSet> {
  const { language } = essay;
  const isAllowed = (question: string): boolean => !findProhibitedTopic(question, getProhibitedCategories(talent));
  const core = area.questions.find(({ main }) => isAllowed(main[language]));
  if (!core) return { status: "withheld", withheld: area.questions.length };
  const competency = talent.competencies.find(({ id }) => id === area.competency);
  return {
    main: core.main[language],
    probes: core.probes[language].filter(isAllowed),
    sources: competency ? getSentenceNumbers(findCueSentences(essay, competency, 2)) : [],
  };
}
