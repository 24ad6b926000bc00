import { createTranslator } from "use-intl/core";
import { z } from "zod";
import type { Application } from "#engines/essay/revision";
import { createPreprocessor, type PreprocessedApplication } from "#engines/preprocess/preprocess-application";
import type { IntakeNotice } from "#lib/core/intake/notice";
import { COLUMN_USES, ENCODINGS } from "#lib/core/intake/options";
import { isRowProblem } from "#lib/core/intake/problem";
import { findBlockingProblems, type Intake, readIntake } from "#lib/core/intake/read-applications";
import { UserError } from "#lib/platform/errors/user-error";
import { messages } from "#lib/platform/i18n/messages";

/** The flags that `inspect` and `analyze` share, as commander parses them. */
export interface TableFlags extends Record<string, unknown> {
  encoding?: string;
  excludeBrokenRows?: boolean;
  excludeHiddenRows?: boolean;
  keepFields?: boolean;
  company?: string[];
  blind: boolean;
}

const MAX_LISTED_PROBLEMS = 50;
const UNREAD_USES = { ignore: "Columns not read", personal: "Columns used only for masking" };
const NOTICE_HINTS: Partial<Record<IntakeNotice["code"], string>> = {
  noNameColumn: "Use --name-column.",
  hiddenRows: "To leave hidden rows out, pass --exclude-hidden-rows.",
  fieldsSeparated: "To read them as essays, pass --keep-fields.",
  unreadProse: "Use --answer-column.",
};

/** Prints to stderr the sheets and columns that are not read as essays, then each notice. */
function reportIntake({ sheets, notices }: Intake): void {
  for (const { name, columns, used } of sheets) {
    if (!used && name) {
      console.error(`Sheet ${JSON.stringify(name)} has no applicants' essays, and is not read.`);
      continue;
    }
    for (const [listedUse, label] of Object.entries(UNREAD_USES)) {
      const headers = columns
        .filter(({ use, header }) => use === listedUse && header)
        .map(({ header }) => JSON.stringify(header.slice(0, 40)));
      if (headers.length) console.error(`${label}: ${headers.join(", ")}.`);
    }
  }
  const translate = createTranslator({ locale: "en", messages: messages.en.intake.notices });
  for (const { code, values } of notices)
    console.error(
      [translate(code, values), NOTICE_HINTS[code]]
        .filter(Boolean)
        .join(" ")
        .replace(/\p{Cc}/gu, " "),
    );
}

/** Parses the table in `file` and prints its problems to stderr. Throws `UserError` on a blocking problem. */
export async function readCycle(
  file: string,
  flags: TableFlags,
): Promise<{ applications: Application[]; preprocess(index: number): PreprocessedApplication }> {
  const encoding = z.enum(ENCODINGS).optional().safeParse(flags.encoding?.toLowerCase());
  if (!encoding.success)
    throw new UserError("badSetting", { name: "--encoding", problem: `must be one of ${ENCODINGS.join(", ")}` });
  const columns = Object.fromEntries(
    COLUMN_USES.flatMap((use) =>
      ((flags[`${use}Column`] ?? []) as string[]).map((column) => [column.normalize("NFC"), use]),
    ),
  );
  const { excludeBrokenRows, excludeHiddenRows, keepFields } = flags;
  const options = { encoding: encoding.data, columns, excludeBrokenRows, excludeHiddenRows, keepFields };
  const intake = await readIntake(file, options);

  reportIntake(intake);
  const { problems, applications } = intake;
  const [fatal] = findBlockingProblems(intake, options).toSorted(
    (a, b) => Number(isRowProblem(a)) - Number(isRowProblem(b)),
  );
  for (const { code, values } of problems
    .slice(0, MAX_LISTED_PROBLEMS)
    .filter((problem) => problem !== fatal || isRowProblem(fatal)))
    console.error(new UserError(code, values).message);
  if (fatal)
    throw isRowProblem(fatal)
      ? new UserError("brokenRows", { count: problems.length })
      : new UserError(fatal.code, fatal.values);
  if (problems.length) console.error(`Excluded ${problems.length} broken rows.`);
  return {
    applications,
    preprocess: createPreprocessor(applications, { blind: flags.blind, companies: flags.company ?? [] }),
  };
}
