import { once } from "node:events";
import { createEssayView } from "#engines/essay/essay";
import type { Application } from "#engines/essay/revision";
import { getBlindId } from "#engines/masking/blind-id";
import type { Flag } from "#engines/preprocess/flags/flag";
import { type PreprocessedApplication, preprocessApplication } from "#engines/preprocess/preprocess-application";
import { type NumberedApplication, toNumberedApplication } from "#engines/result/result";
import { detectFileKind } from "./detect-file-kind.ts";
import { readCvApplicants } from "./read-cv-applicants.ts";
import { readCycle, type TableFlags } from "./read-cycle.ts";

type InspectedApplication = NumberedApplication & { name?: string; flags: Flag[] };

export async function runInspect(
  file: string,
  options: TableFlags & { json?: boolean; masked?: boolean },
): Promise<void> {
  const { applications, preprocess } = await readApplicants(file, options);
  const format = options.json ? JSON.stringify : options.masked ? formatText : formatSummary;
  for (const [index, { id, name }] of applications.entries()) {
    const { revision, flags } = preprocess(index);
    const inspected: InspectedApplication = options.masked
      ? {
          ...toNumberedApplication(getBlindId(id, name, index + 1), createEssayView(revision, "masked")),
          flags: flags.map(omitOtherId),
        }
      : { ...toNumberedApplication(id, createEssayView(revision, "stored")), name, flags };
    if (!process.stdout.write(`${format(inspected)}\n`)) await once(process.stdout, "drain");
  }
}

async function readApplicants(
  file: string,
  options: TableFlags,
): Promise<{ applications: Application[]; preprocess(index: number): PreprocessedApplication }> {
  const hasTableFlag = Object.keys(options).some((key) => /Column$|^encoding$/.test(key));
  if (hasTableFlag || (await detectFileKind(file)) === "table") return readCycle(file, options);
  const applications = await readCvApplicants(file, options.masked === true);
  const rules = { blind: options.blind, companies: options.company ?? [] };
  return {
    applications,
    preprocess: (index) =>
      preprocessApplication(applications[index] as Application, { misaligned: [], shared: [] }, rules),
  };
}

/** Removes the other applicant's id, which is the `detail` of a `shared-passage` flag. */
const omitOtherId = (flag: Flag): Flag => (flag.kind === "shared-passage" ? { ...flag, detail: undefined } : flag);

/** Replaces control characters, which a terminal would interpret as escape sequences. */
const stripControls = (text: string): string => text.replace(/\p{Cc}/gu, " ");

function formatSummary({ id, role, answers, sentences, flags }: InspectedApplication): string {
  const flagLabels = flags.map(({ kind, answer }) => `answer ${answer + 1} ${kind}`);
  return [id, role, `${answers.length} answers`, `${sentences.length} sentences`, ...flagLabels]
    .map(stripControls)
    .join("\t");
}

function formatText(inspected: InspectedApplication): string {
  const lines = inspected.answers.flatMap(({ question, text }) => ["", `## ${question}`, ...text.split("\n")]);
  return [formatSummary(inspected), ...lines.map(stripControls), ""].join("\n");
}
