import * as fc from "fast-check";
import { expect, test } from "vitest";
import { markMasks } from "#testing/masking";
import { createEssayView } from "../essay/essay.ts";
import { getBlindId } from "./blind-id.ts";
import { selectValuesToStore } from "./find-detections.ts";
import { createMaskedRevision } from "./masker.ts";

test.each([
  ["문하린", "⟦문 하 린⟧, ⟦문 하린⟧, ⟦하린⟧ 쌤, ⟦하린⟧이는, 사원⟦문하린⟧"],
  ["문하린", "⟦Harin Moon⟧, ⟦MUN Ha-rin⟧, Ms. ⟦Moon⟧ and ⟦文夏璘⟧"],
  ["김서연", "⟦金瑞姸⟧이라는 이름과 安全"],
  ["Harin Moon", "저 ⟦문하린⟧은 문제를 좋아합니다."],
  ["Seo-yeon Pyo", "My mentor said ⟦Seoyeon⟧ finishes things."],
  ["남궁민수", "⟦남궁민수⟧입니다. ⟦민수⟧ 씨"],
  ["이상", "이상적인 팀, 그 이상을 꿈꾸는 ⟦이상⟧입니다"],
  ["이지원", "이 지원은 지원이 필요한 ⟦이지원⟧의 일. ⟦지원⟧ 씨"],
  ["MAREN OAK", "⟦Oak, Maren⟧ sat by an oak. ⟦Maren⟧ left. ⟦M A R E N O A K⟧"],
  ["José Núñez", "⟦Jose Nunez⟧, or ⟦NÚÑEZ⟧, or ⟦jnunez⟧"],
  ["Robert Tanaka", "They all thank ⟦Bob⟧ for it."],
  ["May Ellison", "From May 2020 to 3 May I worked. In May it rained. ⟦May⟧ said so."],
  ["Ruby Chen", "I use Ruby on Rails, Python and Ruby. Ask for ⟦Ruby⟧."],
  ["Morgan Reed", "I interned at Morgan Stanley."],
  ["Иван Петров", "Меня зовут ⟦Иван⟧."],
  ["山田 太郎", "I am ⟦山田太郎⟧."],
])("for the name %j: %s", (name, text) => expect(markMasks({ essays: [text], name })).toEqual([text]));

test.each([
  ["phone", "1000001234", "내선이 아닌 ⟦0000 1234⟧번"],
  ["email", "quill77@example.com", "I am ⟦quill77⟧ everywhere."],
  ["link", "https://routes.example/quill_77", "See ⟦routes.example/quill_77⟧."],
  ["birthDate", "1997-03-10", "⟦97.3.10⟧, ⟦970310⟧ and ⟦March 10th, 1997⟧, not 1997-03-11"],
  ["school", "가람여자대학교 (서울)", "⟦가람여대⟧ 앞에서"],
  ["school", "University of Northmoor", "I loved ⟦Northmoor⟧."],
  ["address", "서울 마포구 새솔동 12", "⟦새솔동⟧ 골목과 서울 본사"],
  ["other", "S2017-0412", "학번 ⟦S2017-0412⟧"],
])("a known %s %j: %s", (kind, value, text) => {
  expect(markMasks({ essays: [text], knownValues: [{ kind, value }] })).toEqual([text]);
});

test("a form's personal fields that were stored as answers are masked, and so is the name wherever it recurs", () => {
  const answers = [
    { question: "1. 이름을 입력해 주세요.", text: "문하린" },
    { question: "성별을 선택해 주세요.", text: "여" },
    { question: "Date of birth", text: "1997-03-11" },
    { question: "Name a tool that you know well.", text: "Tableau" },
    { question: "지원 동기", text: "그래서 저 문하린은 지원했습니다." },
  ];
  const essay = createEssayView(createMaskedRevision({ name: "", role: "", answers }), "masked");
  expect(essay.answers.map(({ text }) => text)).toEqual([
    "●●●",
    "●",
    "●".repeat(10),
    "Tableau",
    "그래서 저 ●●●은 지원했습니다.",
  ]);
});

test("only names, and values that recur in the text, are kept for storing", () => {
  const [school, address, name] = [
    { kind: "school", value: "가람대학교" },
    { kind: "address", value: "서울 마포구 새솔동 12" },
    { kind: "name", value: "Harin Moon" },
  ];
  expect(selectValuesToStore([{ kind: "essay", text: "가람대 앞" }], [school, address, name])).toEqual([school, name]);
});

test("a three-syllable name, an e-mail address and a mobile number are masked in any surroundings", () => {
  const syllable = fc.integer({ min: 0xac00, max: 0xd7a3 }).map((code) => String.fromCharCode(code));
  const filler = fc.array(fc.constantFrom("저는", "입니다", " ", ". ", "\n", "(", "😀", "call"), { maxLength: 6 });
  const digits = fc.stringMatching(/^\d{4}$/);
  fc.assert(
    fc.property(
      fc.tuple(syllable, syllable, syllable),
      filler,
      filler,
      digits,
      digits,
      (syllables, before, after, middle, last) => {
        const name = syllables.join("");
        for (const secret of [name, `010-${middle}-${last}`, `a${middle}@example.com`]) {
          const [marked] = markMasks({ essays: [`${before.join("")} ${secret} ${after.join("")}`], name });
          expect(marked.replace(/⟦[^⟧]*⟧/g, "")).not.toMatch(new RegExp(`${name}|\\d|@`));
        }
      },
    ),
    { seed: 15, numRuns: 200 },
  );
});

test.each([
  ["nora@example.com", "", "#7"],
  ["Nora Quill", "", "#7"],
  ["한가람", "", "#7"],
  ["0412_가람", "한가람", "#7"],
  ["nquill94", "Nora Quill", "#7"],
  ["010-0000-1234", "", "#7"],
  ["00412", "Nora Quill", "00412"],
  ["물류-12", "한가람", "물류-12"],
  ["CV-3fa29c1b", "Nora Quill", "CV-3fa29c1b"],
  ["AB", "Nora Quill", "AB"],
])("a blind reader sees the id %j of %j as %j", (id, name, expected) => expect(getBlindId(id, name, 7)).toBe(expected));
