import { useLocale, useTranslations } from "next-intl";
import { buildPartId } from "#engines/result/part-id";
import type { StageName } from "#engines/result/stages";
import type { Reading, VisibleAnnotation } from "#lib/features/review/get-reading";

export type Findings = NonNullable<Reading["findings"]>;
export type Tab = StageName | "scorecard" | "decision";

/** A finding and the numbers of the sentences that it cites. */
export interface FindingLink {
  id: string;
  tab: Tab;
  label: string;
  text?: string;
  sentences: number[];
  /** Set for evidence only. `dashed` lists the sentences that were extracted without a model. */
  underline?: { competency: string; color: string; dashed: number[] };
}

const HUES = [255, 150, 305, 55, 200, 355, 105, 25];

export function getCompetencyColor(index: number): string {
  const hue = (HUES[index % HUES.length] ?? 0) + 20 * Math.floor(index / HUES.length);
  return `light-dark(oklch(0.48 0.13 ${hue}), oklch(0.8 0.11 ${hue}))`;
}

export function getSentenceText({ application: { answers, sentences } }: Reading, index: number): string {
  const sentence = sentences[index - 1];
  return (sentence && answers[sentence.answer]?.text.slice(sentence.start, sentence.end)) ?? "";
}

/** Returns the quoted or annotated sentences for `competency` in ascending order, each with its latest annotation. */
export function listEvidence(
  { findings, annotations }: Reading,
  competency: string,
): { sentence: number; annotation?: VisibleAnnotation }[] {
  const quotes = findings?.evidence.find((part) => part.competency === competency)?.quotes ?? [];
  const changes = annotations.filter(({ target, sentence }) => target === competency && sentence !== null);
  return [...new Set([...quotes, ...changes].map(({ sentence }) => sentence as number))]
    .sort((a, b) => a - b)
    .map((sentence) => ({ sentence, annotation: changes.findLast((change) => change.sentence === sentence) }));
}

export function useFindingLinks(reading: Reading): FindingLink[] {
  const t = useTranslations("reading");
  const locale = useLocale();
  const { findings } = reading;
  const evidence = reading.competencies.map(({ id, name }, index): FindingLink => {
    const activeEvidence = listEvidence(reading, id).filter(({ annotation }) => annotation?.kind !== "dismissal");
    const isExtracted = findings?.evidence.find(({ competency }) => competency === id)?.origin === "extract";
    const dashed = activeEvidence.flatMap(({ sentence, annotation }) => (isExtracted && !annotation ? sentence : []));
    return {
      id: buildPartId("evidence", id),
      tab: "evidence",
      label: name[locale],
      text: t(isExtracted ? "origin.possible" : "origin.pointed"),
      sentences: activeEvidence.map(({ sentence }) => sentence),
      underline: { competency: id, color: getCompetencyColor(index), dashed },
    };
  });
  if (!findings) return evidence;
  const summaries = [findings.summary.overall, ...findings.summary.answers].flatMap((summary, index) =>
    (summary?.sentences ?? []).map(
      ({ text, cites }, line): FindingLink => ({
        id: `${summary?.id}:${line}`,
        tab: "summary",
        label: index ? t("answerSummary", { number: index }) : t("overall"),
        text,
        sentences: cites,
      }),
    ),
  );
  const questions = findings.questions.map(
    ({ id, main, sources, cites }): FindingLink => ({
      id,
      tab: "questions",
      label: t("questions"),
      text: main,
      sentences: [...new Set([...sources, ...cites])].sort((a, b) => a - b),
    }),
  );
  const criteria = (reading.screening?.findings ?? []).map(
    ({ id, text, cites }): FindingLink => ({ id, tab: "screening", label: t("screening"), text, sentences: cites }),
  );
  return [...evidence, ...criteria, ...summaries, ...questions];
}

/**
 * True if the decision requires a screening sign-off. "changedMeanwhile" means that the case is closed, or that the
 * role is no longer screened.
 */
export const isAwaitingSignOff = ({ round, screening }: Reading): boolean =>
  round.isFirst && screening !== undefined && screening.refusal !== "changedMeanwhile";

export const getInitialTab = ({ round, screening }: Reading): Tab =>
  round.kind === "interview" ? "questions" : screening ? "screening" : "summary";
