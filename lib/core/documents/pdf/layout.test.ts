import { beforeAll, expect, test } from "vitest";
import { printPdfs } from "#testing/documents";
import { parseDocument } from "../parse-document.ts";

const ENGLISH =
  "Led the migration of the billing platform from a single server to Kubernetes across three regions with Terraform and Argo, which cut the time to release from two weeks to one day.";
const KOREAN = "물류센터의 재고관리 시스템을 새로 설계하여 출고 오류를 크게 줄였으며 배송 일정을 조정했습니다.";
const EMAIL = "nora.whitlock1994@examplemail.com";
const SIDEBAR = ["CONTACT", EMAIL, "linkedin.com/in/nora-whitlock-12345", "SKILLS", "Route planning", "SQL"];
const JOBS = [
  ["Senior Planner", "May 2020 – Present"],
  ["Planner", "2018 – 2020"],
  ["Intern", "2017"],
];
const JOB_LINES = JOBS.flatMap((job) => [job.join(" | "), ENGLISH]);
const JOBS_HTML = JOBS.map(
  ([title, dates]) => `<div><span style="float: right">${dates}</span><b>${title}</b></div><ul><li>${ENGLISH}</ul>`,
).join("");

const makeForm = (tableStyle, cellStyle) => `<style>table { width: 100%; table-layout: fixed; ${tableStyle} }
  td { padding: 4px; overflow-wrap: anywhere; ${cellStyle} }</style>
  <table><col width=50><col width=90><col width=150><col width=60>
    <tr><td rowspan=2>사진<td style="text-align-last: justify">성 명<td>배도윤<td>성별<td>
    <tr><td>이메일<td>${EMAIL}<td>나이<td>29</table><br>
  <table><col width=28><tr><td>학<br>력<td>2016.03 ~ 2022.02<br>2013.03 ~ 2016.02<td>가람대학교<br>새봄고등학교</table><br>
  <table><col width=90><col width=70><col width=50><tr><td>2019.03 ~ 2022.02<td>한빛종합물류센터<td><td>${KOREAN}</table>`;
const FORM_LINES = [
  "사진 | 성명 | 배도윤 | 성별 |",
  `| 이메일 | ${EMAIL} | 나이 | 29`,
  "학력 | 2016.03 ~ 2022.02 | 가람대학교",
  "| 2013.03 ~ 2016.02 | 새봄고등학교",
  `2019.03 ~ 2022.02 | 한빛종합물류센터 | | ${KOREAN}`,
];

const CASES = [
  ["right-aligned dates stay with their titles", JOBS_HTML, JOB_LINES],
  [
    "a dark sidebar is read between the name and the main column",
    `<div style="display: flex; gap: 20px"><div style="flex: 0 0 150px; padding: 12px; overflow-wrap: anywhere;
      color: white; background: #1d3557; print-color-adjust: exact">${SIDEBAR.join("<br>")}</div>
      <div><h1 style="letter-spacing: 0.35em">NORA WHITLOCK</h1>${JOBS_HTML}</div></div>`,
    ["NORA WHITLOCK", ...SIDEBAR, ...JOB_LINES],
  ],
  [
    "columns under a paragraph leave it whole",
    `<p>${ENGLISH}</p><div style="display: flex"><div style="flex: 1"><h3>Skills</h3>SQL<br>Go<br>Excel</div>
      <div style="flex: 1"><h3>Languages</h3>English<br>French</div></div>`,
    [ENGLISH, "Skills", "SQL", "Go", "Excel", "Languages", "English", "French"],
  ],
  [
    "right-aligned places stay with their schools",
    `<h3>Education</h3>${["A", "B", "C"].map((letter) => `<div><span style="float: right">City ${letter}</span>School ${letter}</div>`).join("")}<h3>Skills</h3>SQL`,
    ["Education", "School A | City A", "School B | City B", "School C | City C", "Skills", "SQL"],
  ],
  ["a form keeps its cells", makeForm("border-collapse: collapse", "border: 1px solid #999"), FORM_LINES],
  ["a form with double borders has no extra cells", makeForm("border: 1px outset", "border: 1px inset"), FORM_LINES],
  [
    "a borderless table keeps an empty cell under its header",
    "<table cellpadding=10><tr><td>Name<td>Issuer<td>Year<tr><td>Forklift<td><td>2021</table>",
    ["Name | Issuer | Year", "Forklift | | 2021"],
  ],
  [
    "translucent text keeps its ligatures",
    '<p style="opacity: 0.6; font-family: DejaVu Serif, serif">The office staff filed it.',
    ["The office staff filed it."],
  ],
];

let pdfs = [];
beforeAll(async () => {
  pdfs = await printPdfs(...CASES.map(([, html]) => html), '<p>Nora<p style="color: rgb(0 0 0 / 1%)">sample');
}, 60_000);

test.each(CASES.map(([title, , expected], index) => [title, index, expected]))("%s", async (_, index, expected) => {
  const { text, hiddenText } = await parseDocument(pdfs[index]);
  expect({ lines: text.split(/\n+/), hiddenText }).toEqual({ lines: expected, hiddenText: "" });
});

test("transparent text is hidden", async () => {
  expect(await parseDocument(pdfs.at(-1))).toMatchObject({ text: "Nora", hiddenText: "sample" });
});
