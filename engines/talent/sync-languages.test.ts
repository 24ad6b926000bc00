import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findSingleLanguageEdits, syncLanguages } from "./sync-languages.ts";
import { defaultTalentModel } from "./talent-model.ts";

function editTalent(base, edit) {
  const talent = structuredClone(base);
  edit(talent);
  return talent;
}
const setDefinition = (base, texts) =>
  editTalent(base, ({ competencies }) => Object.assign(competencies[0].definition, texts));
const syncDefinition = (...args) => syncLanguages(...args).competencies[0].definition;

const EDITS = {
  "competency name": (talent, language, text) => Object.assign(talent.competencies[1].name, { [language]: text }),
  definition: (talent, language, text) => Object.assign(talent.competencies[2].definition, { [language]: text }),
  anchor: (talent, language, text) => talent.competencies[3].anchors[language].splice(4, 1, text),
  "area name": (talent, language, text) => Object.assign(talent.areas[1].name, { [language]: text }),
  question: (talent, language, text) => Object.assign(talent.areas[2].questions[1].main, { [language]: text }),
  probes: (talent, language, text) => Object.assign(talent.areas[3].questions[0].probes, { [language]: [text] }),
};

test("any single-language edits give the same model as the same edits in both languages", () => {
  const editArbitrary = fc.tuple(
    fc.constantFrom(...Object.keys(EDITS)),
    fc.constantFrom("ko", "en"),
    fc.constantFrom("Works safely.", "안전하게 일한다."),
  );
  fc.assert(
    fc.property(fc.uniqueArray(editArbitrary, { selector: ([name]) => name }), (edits) => {
      const applyEdits = (getLanguages) =>
        editTalent(defaultTalentModel, (talent) => {
          for (const [name, language, text] of edits)
            for (const target of getLanguages(language)) EDITS[name](talent, target, text);
        });
      const edited = applyEdits((language) => [language]);
      expect(findSingleLanguageEdits(edited, [defaultTalentModel])).toHaveLength(edits.length);
      expect(syncLanguages(edited, [defaultTalentModel])).toEqual(applyEdits(() => ["ko", "en"]));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("an edit in both languages keeps both texts", () => {
  const texts = { ko: "안전하게 일한다.", en: "Works safely." };
  expect(syncDefinition(setDefinition(defaultTalentModel, texts), [defaultTalentModel])).toEqual(texts);
});

test("the user can keep the other language's text", () => {
  const edited = setDefinition(defaultTalentModel, { en: "Works safely." });
  const [{ key }] = findSingleLanguageEdits(edited, [defaultTalentModel]);
  expect(syncLanguages(edited, [defaultTalentModel], { [key]: true })).toEqual(edited);
});

test("translating a copied text keeps the original, and editing the original replaces the copy", () => {
  const copied = setDefinition(defaultTalentModel, { ko: "Works safely.", en: "Works safely." });
  expect(syncDefinition(setDefinition(copied, { ko: "안전하게 일한다." }), [copied]).en).toBe("Works safely.");
  expect(syncDefinition(setDefinition(copied, { en: "Works fast." }), [copied]).ko).toBe("Works fast.");
});

test("restoring an earlier version changes none of its texts", () => {
  const latest = setDefinition(defaultTalentModel, { en: "Works safely." });
  expect(syncLanguages(defaultTalentModel, [latest, defaultTalentModel])).toEqual(defaultTalentModel);
});

test("a question's first probes reach the other language", () => {
  const base = editTalent(defaultTalentModel, ({ areas }) => {
    areas[0].questions[0].probes = { ko: [], en: [] };
  });
  const edited = editTalent(base, ({ areas }) => areas[0].questions[0].probes.en.push("Why?"));
  expect(syncLanguages(edited, [base]).areas[0].questions[0].probes.ko).toEqual(["Why?"]);
});
