import { expect, test } from "vitest";
import { createPathReader } from "./file-names.ts";

const readPath = (file, others = []) => createPathReader([file, ...others])(file);

test.each([
  ["0412_한가람.pdf", "0412", "한가람"],
  ["0412 (1).hwp", "0412", ""],
  ["2027-001_Jane_Doe_CV.pdf", "2027-001", "Jane Doe"],
  ["app_7_이력서.pdf", "app_7", ""],
  ["예시-001 이력서.hwpx", "예시-001", ""],
  ["7_물류팀_한가람.pdf", "7", "한가람"],
  ["2026.pdf", "2026", ""],
  ["0010/resume.docx", "0010", ""],
  ["0010_한가람/이력서.pdf", "0010", "한가람"],
  ["2027 공채/0010_한가람/서류/1. 이력서.pdf", "0010", "한가람"],
  ["0010/Resume 2026.pdf", "0010", ""],
  ["cvs/1/12_한가람 이력서.PDF", "12", "한가람"],
  ["한가람/이력서.pdf", undefined, "한가람"],
  ["이력서_한가람.pdf", undefined, "한가람"],
  ["한가람1.pdf", undefined, "한가람"],
  ["Jane_Doe_2027.pdf", undefined, "Jane Doe"],
  ["JaneDoeResume.pdf", undefined, "Jane Doe"],
  ["2026_이력서_한가람.pdf", undefined, "한가람"],
])("%s has the id %s and the name %j", (file, id, name) => expect(readPath(file)).toMatchObject({ id, name }));

test.each([
  "Resume.docx",
  "이력서.pdf",
  "이력서1.hwp",
  "CV (1).pdf",
  "CV2.pdf",
  "resume-3.pdf",
  "Resume 2026.pdf",
  "2026 Resume.pdf",
  "2027/Resume.pdf",
  "2026-03-02 CV.pdf",
  "260302_이력서.hwp",
  "Scan0001.pdf",
  "IMG_0412.pdf",
  "문서1.docx",
  "abc.txt",
])("%s has no id", (file) => expect(readPath(file).id).toBeUndefined());

test("a year is an id if other ids have the same length", () =>
  expect(readPath("2026_한가람.pdf", ["1987_배소윤.pdf"]).id).toBe("2026"));

test("a directory with several applicants' files is not an applicant directory", () =>
  expect(readPath("01/한가람.pdf", ["01/배소윤.pdf"])).toEqual({ idSources: ["한가람"], name: "한가람" }));
