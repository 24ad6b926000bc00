import type { Essay } from "#engines/essay/essay";
import { MASK } from "#engines/essay/mask";
import { computeTermOverlap } from "#engines/essay/terms";
import { findNewNames } from "#engines/grounding/names";
import { maskOtherNames } from "#engines/masking/names/other-names";
import type { Embedder } from "#engines/model/embed";
import type { Criterion } from "./rubric.ts";
import { findSentencesByTermOverlap } from "./term-overlap.ts";

/** Another applicant's text for a criterion, with a reviewer's verdict. */
export interface Precedent {
  id: string;
  criterion: string;
  verdict: string;
  text: string;
}

const SHORTLIST_SIZE = 8;
const PRECEDENTS_PER_CRITERION = 2;
const MAX_LENGTH = 400;
const DATE = /(?<!\d)(?:19|20)\d\d(?!\d)(?:[./-] ?\d{1,2}){0,2}/g;

/**
 * Returns the placeholder that is journalled instead of a precedent's text. Applicant text cannot forge one, because
 * `escapeUntrustedText` replaces angle brackets.
 */
export const formatPrecedentReference = ({ id }: Precedent): string => `<precedent ${id}>`;
export const parsePrecedentIds = (task: string): string[] => task.match(/(?<=<precedent )[\w-]+(?=>)/g) ?? [];

/** Replaces each run of mask characters with one, because the run's length reveals the length of the masked text. */
export const mergeAdjacentMasks = (text: string): string => text.replace(/●(?:\s*●)+/g, MASK);

/** Also masks the dates in masked `text`, and names not in `criterion`, which could identify the applicant. */
export function stripIdentity(text: string, criterion: string): string {
  const names = findNewNames(text, criterion).sort((a, b) => b.length - a.length);
  const withoutNames = names.reduce((rest, name) => rest.replaceAll(name, MASK), maskOtherNames(text));
  return mergeAdjacentMasks(withoutNames.replace(DATE, MASK)).slice(0, MAX_LENGTH).toWellFormed();
}

function computeCosineSimilarity(a: number[] = [], b: number[] = []): number {
  const computeDotProduct = (x: number[], y: number[]): number =>
    x.reduce((sum, value, index) => sum + value * (y[index] ?? 0), 0);
  return computeDotProduct(a, b) / (Math.sqrt(computeDotProduct(a, a) * computeDotProduct(b, b)) || 1);
}

/**
 * Returns the precedents most similar to the applicant's text for each criterion. It shortlists by term overlap, then
 * reranks by embeddings if available.
 */
export async function choosePrecedents(
  essay: Essay,
  criteria: Criterion[],
  candidates: Precedent[],
  embed?: Embedder,
): Promise<Precedent[]> {
  const selectNearest = (
    precedents: Precedent[],
    count: number,
    computeSimilarity: (text: string) => number,
  ): Precedent[] =>
    precedents
      .map((precedent) => ({ precedent, similarity: computeSimilarity(precedent.text) }))
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, count)
      .map(({ precedent }) => precedent);
  const searches = criteria.map(({ id, text: criterion }) => {
    const query =
      findSentencesByTermOverlap(essay, criterion)
        .map(({ text }) => text)
        .join(" ") || criterion;
    const criterionCandidates = candidates.filter((precedent) => precedent.criterion === id);
    return {
      query,
      shortlist: selectNearest(criterionCandidates, SHORTLIST_SIZE, (text) => computeTermOverlap(text, query)),
    };
  });
  const searchesToRerank = searches.filter(({ shortlist }) => shortlist.length > PRECEDENTS_PER_CRITERION);
  const vectors = searchesToRerank.length
    ? await embed?.(searchesToRerank.flatMap(({ query, shortlist }) => [query, ...shortlist.map(({ text }) => text)]))
    : undefined;
  return searches.flatMap(({ query, shortlist }) =>
    selectNearest(shortlist, PRECEDENTS_PER_CRITERION, (text) =>
      computeCosineSimilarity(vectors?.get(query), vectors?.get(text)),
    ),
  );
}
