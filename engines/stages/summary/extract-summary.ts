import type { Sentence } from "#engines/essay/essay";
import { MASK } from "#engines/essay/mask";
import { isCourtesy, isOpinion, isPastTense } from "#engines/essay/sentence-kind";
import { extractStems } from "#engines/essay/terms";
import type { Scope } from "./scope.ts";

/** Matches a sentence that starts by referring to the previous one, and so is unclear out of context. */
const DEPENDENT =
  /^(?:이를|이는|이런|이러한|이렇게|이처럼|이에|이후|이것|이 |그 (?!결과)|그것|그곳|그중|그때|그런|그러|그래서|그리고|그렇|하지만|따라서|또한|또 |특히|즉|때문에|덕분에|위 |둘째|셋째|[두세] 번째|마지막으로|(?:This|That|These|Those|It|They|He|She|But|And|So|However|Also|Then)\b)/;
const RESULT =
  /그 결과|결과적으로|달성|수상|단축|절감|개선했|해결했|완성|줄[었였]|늘[었렸]|높[였아]|올[랐렸]|\b(?:as a result|reduced|increased|improved|cut|led|built|launched|delivered)\b/i;
const ACTION =
  /(?:제안|분석|기획|설계|개발|제작|도입|조율|설득|구축|담당|주도|운영|작성|개선|구현)(?:했|하였|하여|해 )|맡았|만들었|이끌|\b(?:I|[Mm]y)\b/;
const MEASURED = /\d ?(?:%|[만억명건배위등개년점원]|시간)|\b\d/;
const SHORTLIST_SIZE = 20;

interface Candidate {
  sentence: Sentence;
  terms: Set<string>;
  score: number;
}

/** Returns the best pair of sentences by centrality, concreteness, readability and low mutual overlap. */
export function extractSummary({ sentences, answer }: Scope, targetLength: number): Sentence[] {
  if (sentences.length <= 2) return sentences;
  const shortlist = rankSentences(sentences, targetLength, answer === undefined).slice(0, SHORTLIST_SIZE);
  let best = { pair: sentences.slice(0, 2), score: -1 };
  for (const [index, a] of shortlist.entries()) {
    for (const b of shortlist.slice(index + 1)) {
      const overlap = a.terms.intersection(b.terms).size / (Math.min(a.terms.size, b.terms.size) || 1);
      const lengthFactor =
        Math.min(1, (targetLength * 1.1) / (a.sentence.text.length + b.sentence.text.length + 1)) ** 4;
      const coverageFactor = answer === undefined && a.sentence.answer !== b.sentence.answer ? 1.3 : 1;
      const score =
        (a.score + b.score) *
        (1 - overlap * 0.7) *
        lengthFactor *
        coverageFactor *
        (endsInOutcome(a.sentence, b.sentence) ? 1.3 : 1);
      if (score > best.score) best = { pair: [a.sentence, b.sentence], score };
    }
  }
  return best.pair.sort((a, b) => a.index - b.index);
}

function rankSentences(sentences: Sentence[], targetLength: number, isOverall: boolean): Candidate[] {
  const candidates = sentences.map((sentence) => ({ sentence, terms: new Set(extractStems(sentence.text)) }));
  const frequency = new Map<string, number>();
  for (const { terms } of candidates) for (const term of terms) frequency.set(term, (frequency.get(term) ?? 0) + 1);

  return candidates
    .map(({ sentence, terms }, index) => {
      const logFrequencySum = [...terms].reduce((sum, term) => sum + Math.log(frequency.get(term) ?? 1), 0);
      const centrality = 1 + logFrequencySum / Math.sqrt(terms.size || 1) / 2;
      const previousSentence = sentences[index - 1];
      const isOpening = previousSentence?.answer !== sentence.answer || previousSentence.kind === "heading";
      return {
        sentence,
        terms,
        score:
          centrality *
          scoreReadability(sentence, targetLength) *
          scoreConcreteness(sentence, isOverall) *
          (isOpening ? 1.3 : 1),
      };
    })
    .sort((a, b) => b.score - a.score);
}

function scoreReadability({ text, kind }: Sentence, targetLength: number): number {
  if (kind === "heading" || isCourtesy(text) || /https?:/.test(text) || text.includes(MASK)) return 0.05;
  const lengthFactor = Math.min(1, text.length / (targetLength / 3.5));
  return lengthFactor * (DEPENDENT.test(text) ? 0.6 : 1) * (/[?:]$/.test(text) ? 0.5 : 1);
}

function scoreConcreteness({ text, kind }: Sentence, isOverall: boolean): number {
  // A plan or opinion is penalised more in the overall summary than in one answer's summary.
  if (kind === "pledge" || isOpinion(text)) return isOverall ? 0.4 : 0.7;
  const signalCount = [isPastTense(text), ACTION.test(text), RESULT.test(text), MEASURED.test(text)].filter(
    Boolean,
  ).length;
  return 1 + signalCount * (isOverall ? 0.35 : 0.25);
}

/**
 * Returns whether the later sentence states a measured result in the same answer. Such a sentence shares few terms with
 * the others, so centrality underrates it.
 */
function endsInOutcome(a: Sentence, b: Sentence): boolean {
  const { text, kind } = a.index > b.index ? a : b;
  return a.answer === b.answer && kind === "statement" && RESULT.test(text) && MEASURED.test(text);
}
