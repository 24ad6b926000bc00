import { expect, test } from "vitest";
import { readApplications } from "#lib/core/intake/read-applications";
import { storeCycle } from "#lib/features/imports/store-cycle";
import { db } from "#lib/platform/db/client";
import { buildSearchEntry, computeGrams } from "./grams.ts";
import { indexBatch } from "./indexer.ts";
import { parseSearchWords } from "./parse-query.ts";
import { buildSearchFilter, buildSearchText } from "./search.ts";

async function searchCodes(cycleId, query) {
  const applicants = await db.applicant.findMany({
    where: { cycleId, search: buildSearchFilter(query) },
    orderBy: { position: "asc" },
  });
  return applicants.map(({ externalId }) => externalId);
}
const storeTexts = (...texts) =>
  storeCycle(
    { name: "Search", sample: false },
    texts.map((text, index) => ({ id: String(index), name: "", role: "", answers: [{ question: "경험", text }] })),
  );
async function indexAll() {
  while (await indexBatch());
}

test.each(["korean", "english"])("the index returns the same matches as a scan of the %s text", async (language) => {
  const applications = await readApplications(`public/samples/invented-${language}.csv`);
  const cycleId = await storeCycle({ name: "Search", sample: false }, applications);
  await indexAll();
  const texts = applications.map(buildSearchText);
  const corpus = texts.join(" ");
  for (let step = 0; step < 200; step++) {
    const start = Math.floor((corpus.length * step) / 200);
    const query = corpus.slice(start, start + 1 + (step % 16));
    const expectedMatches = applications.filter((_, index) =>
      parseSearchWords(query).every((word) => texts[index].includes(word)),
    );
    expect(await searchCodes(cycleId, query), query).toEqual(expectedMatches.map(({ id }) => id));
  }
});

test("a text that has a word's n-grams in separate words does not match it", async () => {
  const cycleId = await storeTexts("프로젝 로젝트", "신규프로젝트를", "커뮤니케이션 뮤니케이션팀", "커뮤니케이션팀");
  await indexAll();
  expect([await searchCodes(cycleId, "프로젝트"), await searchCodes(cycleId, "커뮤니케이션팀")]).toEqual([
    ["1"],
    ["3"],
  ]);
});

test("a hash collision does not cause a false match", async () => {
  const wordsByGram = new Map();
  const toSyllable = (number) => String.fromCharCode(0xac00 + (number % 11_172));
  let pair = [];
  for (let number = 0; !pair.length; number++) {
    const word = `${toSyllable(number)}${toSyllable(Math.floor(number / 11_172))}${toSyllable(number * 7)}`;
    const gram = computeGrams(word).find((value) => value > 0);
    if (wordsByGram.has(gram)) pair = [wordsByGram.get(gram), word];
    wordsByGram.set(gram, word);
  }
  const [present, absent] = pair;
  const text = `${present} ${absent.slice(0, 2)} ${absent.slice(1)}`;
  expect(buildSearchEntry(text).grams).toEqual(expect.arrayContaining(computeGrams(absent)));
  const cycleId = await storeTexts(text, absent);
  await indexAll();
  expect(await searchCodes(cycleId, absent)).toEqual(["1"]);
});

test("a one-syllable stem matches before indexing, after it, and in an index without syllable grams", async () => {
  const cycleId = await storeTexts("물류 팀에서", "팀워크", "물류 센터", "우리 팀");
  const searchBoth = async () => [await searchCodes(cycleId, "팀을"), await searchCodes(cycleId, "물류도, 팀을")];
  const expected = [["0", "1", "3"], ["0"]];
  expect(await searchBoth()).toEqual(expected);
  await indexAll();
  expect(await searchBoth()).toEqual(expected);
  await db.$executeRaw`UPDATE "SearchEntry" SET "hasSyllableGrams" = false,
    grams = ARRAY(SELECT gram FROM unnest(grams) gram WHERE gram NOT BETWEEN 44032 AND 55203)`;
  expect(await searchBoth()).toEqual(expected);
});
