import { expect } from "vitest";
import { isCitable } from "#engines/grounding/citations";
import { findProhibitedTopic } from "#engines/policy/rules";
import { listParts } from "#engines/result/part";
import { defaultTalentModel, getRoleAreas, getRoleCompetencies } from "#engines/talent/talent-model";

/** Asserts the invariants of a result, whether a model or the fallback produced it. */
export function expectResultInvariants(result, talent = defaultTalentModel) {
  const getSentence = (number) => {
    const match = result.sentences[number - 1];
    expect(match?.index).toBe(number);
    return { ...match, text: result.answers[match.answer].text.slice(match.start, match.end) };
  };

  for (const part of listParts(result)) {
    expect(part.fallbackReason !== undefined).toBe(part.origin === "extract");
    if (part.status === "ok") expect(part.model !== null && part.promptVersion !== null).toBe(part.origin === "model");
  }
  for (const { answer, terms } of result.keywords) {
    for (const term of terms) expect(result.answers[answer].text.replace(/\s+/g, " ")).toContain(term);
  }
  for (const [position, summary] of [result.summary.overall, ...result.summary.answers].entries()) {
    const source = result.sentences.filter(({ answer }) => position === 0 || answer === position - 1);
    expect(summary === null).toBe(source.length === 0);
    if (summary?.status !== "ok") continue;
    expect(summary.sentences).toHaveLength(
      Math.min(2, source.filter(({ index }) => isCitable(getSentence(index))).length),
    );
    expect(summary.attempts).toBeLessThanOrEqual(5);
    for (const { text, cites } of summary.sentences) {
      expect(cites.length).toBeGreaterThan(0);
      expect(source.map(({ index }) => index)).toEqual(expect.arrayContaining(cites));
      if (summary.origin === "extract") expect(text).toBe(getSentence(cites[0]).text);
    }
    const length = summary.sentences.map(({ text }) => text).join(" ").length;
    if (summary.origin === "model") expect(length).toBeLessThanOrEqual(1.1 * talent.summaryLength[result.language]);
  }

  expect(result.evidence.map(({ competency }) => competency)).toEqual(
    getRoleCompetencies(talent, result.role).map(({ id }) => id),
  );
  for (const quote of result.evidence.flatMap(({ quotes }) => quotes)) {
    const { answer, start, end, text, kind } = getSentence(quote.sentence);
    expect(quote).toEqual({ sentence: quote.sentence, answer, span: [start, end], quote: text });
    expect(kind).toBe("statement");
  }

  expect(result.questions.map(({ area }) => area)).toEqual(getRoleAreas(talent, result.role).map(({ id }) => id));
  const questionTexts = result.questions.flatMap(({ main, probes, followups }) =>
    main ? [main, ...probes, ...followups] : [],
  );
  expect(new Set(questionTexts).size).toBe(questionTexts.length);
  expect(questionTexts.filter((question) => findProhibitedTopic(question))).toEqual([]);
  for (const set of result.questions) {
    for (const number of [...set.sources, ...set.cites]) getSentence(number);
    if (!set.main) expect([set.status === "ok", ...set.probes, ...set.followups]).toEqual([false]);
    if (set.coverage === "answered") expect([2, 3, 4]).toContain(new Set(set.cites).size);
    else expect(set).toMatchObject({ cites: [], expected: null });
    if (set.origin === "extract") expect(set.coverage).toBe("unjudged");
  }
}
