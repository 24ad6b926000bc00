import { expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { createMaskedRevision } from "#engines/masking/masker";
import { findCueSentences } from "./cue-sentences.ts";

function countMatches(text, cues) {
  const revision = createMaskedRevision({ name: "", role: "", answers: [{ question: "", text }] });
  return findCueSentences(createEssayView(revision, "masked"), { cues: { ko: [], en: [], ...cues } }, 4).length;
}

test.each([
  ["재고관리", "저는 창고에서 재고 관리를 맡았습니다.", 1],
  ["재고".normalize("NFD"), "저는 창고에서 재고 관리를 맡았습니다.", 1],
  ["SQL", "저는 SQL로 출고 기록을 분석했습니다.", 1],
  ["safety audit", "I ran a safety audit at the depot.", 1],
  [".NET", "I wrote the .NET service for the depot.", 1],
  ["art", "I started the night shift at the depot.", 0],
])("the cue %s matches equally under either language", (cue, text, expectedCount) => {
  expect([countMatches(text, { ko: [cue] }), countMatches(text, { en: [cue] })]).toEqual([
    expectedCount,
    expectedCount,
  ]);
});
