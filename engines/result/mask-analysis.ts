import type { Essay } from "#engines/essay/essay";
import type { TextMasker } from "#engines/masking/masker";
import type { Analysis, Summary } from "./analysis.ts";
import type { ReadingField } from "./stages.ts";

/** Applies the current masks to an analysis that may predate them. `essay` is the current masked view. */
export function maskAnalysis(analysis: Analysis, essay: Essay, maskText: TextMasker): Analysis {
  const maskSummary = (summary: Summary | null): Summary | null =>
    summary && { ...summary, sentences: summary.sentences.map(({ text, cites }) => ({ text: maskText(text), cites })) };
  const { keywords, summary, evidence, questions } = analysis;
  // The type makes a new reading stage fail to compile until it is listed here.
  const maskedFields: Pick<Analysis, ReadingField> = {
    evidence,
    keywords: keywords.map((part) => {
      const text = essay.answers[part.answer]?.text.toLowerCase() ?? "";
      return { ...part, terms: part.terms.filter((term) => text.includes(term.toLowerCase())) };
    }),
    summary: { overall: maskSummary(summary.overall), answers: summary.answers.map(maskSummary) },
    questions: questions.map((set) => ({
      ...set,
      main: maskText(set.main),
      probes: set.probes.map(maskText),
      followups: set.followups.map(maskText),
      expected: set.expected && maskText(set.expected),
    })),
  };
  return { ...analysis, ...maskedFields };
}
