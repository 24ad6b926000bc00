import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cleanCell } from "./clean-cell.ts";

test.each([
  ["<p>One.</p><p>R&amp;D didn&#39;t stop.</p>", "One.\nR&D didn't stop."],
  ['<div class="editor"><h2>Plan</h2><ul><li>Count</li><li><b>Train</b></li></ul></div>', "Plan\n- Count\n- Train"],
  ["<ol><li>하나</li><li>둘</li></ol>", "1. 하나\n2. 둘"],
  ["<p>One.</p><p><br></p><p>Two.</p>", "One.\n\nTwo."],
  ['<p>See <a href="https://example.com/me">my notes</a>.<img src="me.png"></p>', "See my notes."],
  ["<p>I wrote List<String> where a < b.</p>", "I wrote List<String> where a < b."],
  ["<p>I wrote &lt;p&gt; tags &amp;amp; more.</p>", "I wrote <p> tags &amp; more."],
  ["<style>p { color: red }</style><p>Text</p><script>run()</script>", "Text"],
  ["&lt;p&gt;Escaped &amp;amp; exported&lt;/p&gt;", "Escaped & exported"],
  ["I <strong>led</strong> it.\nThen I left.", "I led it.\nThen I left."],
  ["One.<br>R&amp;D&nbsp;next", "One.\nR&D next"],
  ["<p>One<p>Two", "One\nTwo"],
  ["<p></p>", ""],
])("converts %j", (cell, expected) => {
  expect(cleanCell(cell)).toBe(expected);
});

test.each([
  "If a < b and b > c, stop.",
  "When a<b and c>d, I used List<String> and Map<K, V>.",
  "R&D; Q&A at AT&T, https://example.com/?a=1&copy=2",
  "I replaced each <table> with a <div>.\n  It  worked.",
  "I closed <div></div> by hand, and wrote <b> less.",
  "I wrote <b>bold</b> tags in the handbook.",
  "<지원 동기>\n책 <The Goal>을 읽었습니다.",
  "Write to <i.thale@example.com> <3",
])("leaves %j as it is", (cell) => {
  expect(cleanCell(cell)).toBe(cell);
});

test("keeps the text of markup that is nested too deeply to convert", () => {
  expect(cleanCell(`${"<div>".repeat(20_000)}Text</div>`)).toContain("Text");
});

test("keeps every word, in order, whatever tags surround it", async () => {
  const word = fc.stringMatching(/^[가-힣]{1,4}$/);
  const tag = fc.constantFrom("p", "div", "b", "span", "li", "h1", "blockquote", "td", "pre", "ul");
  await fc.assert(
    fc.property(fc.array(fc.tuple(tag, word), { maxLength: 8 }), (parts) => {
      const text = cleanCell(parts.map(([name, text]) => `<${name}>${text}</${name}>`).join(""));
      expect(text.replace(/[\s-]/g, "")).toBe(parts.map(([, text]) => text).join(""));
    }),
    { seed: 1, numRuns: 200 },
  );
});
