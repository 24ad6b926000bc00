import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "./split-sentences.ts";

const split = (text: string): string[] => splitSentences(text).map(([start, end]) => text.slice(start, end));

test.each([
  ["학점은 3.8이었습니다. |Node.js를 배웠습니다."],
  ["2023. 3. 2. 입사했습니다. |첫날부터 바빴습니다."],
  ["“다시 하자.”라고 말했습니다. |모두 동의했습니다."],
  ['팀장님은 "늦었다. 서두르자."라고 하셨습니다.'],
  ["[현장의 답] |창고에서 일했습니다.|많이 배웠습니다"],
  ["끝까지 했습니다 |결과는 좋았습니다."],
  ["해냈습니다! 🎉 |다음 목표를 세웠습니다."],
  ['21" 화면을 팔았습니다. |24" 화면도 팔았습니다.'],
  ["1. 재고를 셌습니다.\n|2. 장부를 고쳤습니다."],
  ["“먼저 묻는 사람” |저는 질문이 많습니다."],
  ["‘안전 제일’ 표지판을 세웠습니다."],
  ["저는 “왜 안 될까?” 스스로 물었습니다. |답은 현장에 있었습니다."],
  ["할 수 있다 믿었습니다. |개선이 필요 없는 공정은 없습니다."],
  ["게시물의 좋아요 수가 늘었습니다."],
  ["선배는 그 방법이 틀렸다 주장했다. |한참 고민하다 내 안을 접었다."],
  ["가장 많이 들은 말은 고마워요 였습니다."],
  ["반대가 있어 미뤘다. |적혀 있지 않아 물었다. |걷다 보니 왔다 갔다 했다."],
  ["첫 달은 적자였다 |둘째 달에 흑자를 냈다."],
  ["우승했습니다.(교내 대회) |상금은 기부했습니다."],
  ["하지만... 포기하지 않았습니다. |3~5명이 남았습니다."],
  ["국물이 진하네요 |또 올게요~ |잘 먹었습니다 ㅎㅎ |주차는 어렵죠ㅠㅠ |그래도 추천해요^^"],
  ["버스를 놓쳤음 |그래서 걸어갔지 |생각보다 멀더라 |다리가 아파"],
  ["1) Count the stock |2) Fix the ledger"],
  ["My GPA was 3.8. |I studied under Ann K. Lee at Acme Inc. |We shipped No. 4 in May."],
  ["I met Dr. Kim in the U.S. last May. |We talked for hours."],
  [
    "I joined the night shift at the depot and learned how the\nSouthern routes were planned.\n\n|- Loading\n|- Dispatch",
  ],
  ["For four years I covered the whole of the Midwest from our St.\nLouis office."],
  ["I asked the buyer how many products mattered. |The answer was\n38. |The rest could wait."],
  ["3. Counted the stock in each of the eleven depots every month\n|4. Fixed the ledger"],
  ["These were the steps that I took in my first month at the depot\n|1. Counted the stock"],
])("splits %j at the bars", (marked) => {
  expect(split(marked.replaceAll("|", ""))).toEqual(marked.split("|").map((sentence) => sentence.trim()));
});

test.each(["가", " ", '"', "“", "(", ". ", "ㅋ ", "했다 ", "1. "])(
  "100,000 characters of %j take linear time",
  (unit) => {
    const text = `a${unit.repeat(100_000 / unit.length)}a`;
    const started = performance.now();
    splitSentences(text);
    expect(performance.now() - started).toBeLessThan(2000);
  },
);

test("spans are ordered, never split a character, and cover all but white space", async () => {
  const piece = fc.constantFrom(
    ...'. ! ? " “ ” ( ) [ ] - 1. 했습니다 라고 Dr The go 👩‍💻 👍🏽 🇰🇷 𠀀 ❤️ … ㅋㅋ ^^ ~ 해요 1) 2) 1️⃣'.split(" "),
    " ",
    " ",
    "\n",
    "\n\n",
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join("");
      const characterStarts = new Set([
        text.length,
        ...Array.from(new Intl.Segmenter().segment(text), ({ index }) => index),
      ]);
      let previous = 0;
      for (const [start, end] of splitSentences(text)) {
        expect(start >= previous && end > start && characterStarts.has(start) && characterStarts.has(end)).toBe(true);
        expect(text.slice(previous, start).trim()).toBe("");
        previous = end;
      }
      expect(text.slice(previous).trim()).toBe("");
    }),
    { seed: 1, numRuns: 2000 },
  );
});
