import { normalizeText } from "#engines/essay/normalize-text";
import { isNameCompatible } from "#lib/core/applicants/match-id";
import { matchTableIds } from "#lib/core/applicants/match-table-ids";
import { findIdHeaderRow } from "#lib/core/intake/id-header";
import { LIMITS } from "#lib/core/intake/limits";
import type { Problem } from "#lib/core/intake/problem";
import type { Sheet } from "#lib/core/intake/read-table";
import type { Round } from "#lib/core/rounds/round";
import type { Prisma, RoundEntry } from "#lib/platform/db/generated/client";
import { UserError } from "#lib/platform/errors/user-error";
import { readScores, type ScoreRow } from "./read-scores.ts";
import type { ScoreOptions } from "./requests.ts";
import { inferScoreLayout, SAMPLE_ROW_COUNT } from "./score-layout.ts";

/** `replaced` and `removed` rows change a stored score. `nameMismatch` and `decided` rows are imported all the same. */
export type ScoreGroup =
  | "matched"
  | "added"
  | "replaced"
  | "removed"
  | "unchanged"
  | "noScore"
  | "unknown"
  | "notInRound"
  | "nameMismatch"
  | "decided";

export interface ScorePreview {
  options: Required<ScoreOptions>;
  sheetNames: string[];
  headers: string[];
  /** The size of each group that is not empty, and its first row numbers. */
  groups: Partial<Record<ScoreGroup, { count: number; rows: number[] }>>;
  /** The applicants in the round whom the table does not list. */
  unlistedCount: number;
  examples: Pick<ScoreRow, "id" | "score">[];
  /** The first problems. Any problem blocks the import. */
  problems: Problem[];
  problemCount: number;
}

export interface ScorePlan {
  preview: ScorePreview;
  changes: { applicantId: string; score: number | null }[];
}

const MAX_LISTED = 5;

async function inferLayout(
  tx: Prisma.TransactionClient,
  cycleId: string,
  rows: string[][],
  options: ScoreOptions,
): Promise<ReturnType<typeof inferScoreLayout>> {
  const cells = rows.slice(0, SAMPLE_ROW_COUNT).flat();
  const candidateIds = new Set(cells.filter((cell) => cell && cell.length <= LIMITS.idCharacters));
  const { applicantsById } = await matchTableIds(tx, cycleId, [...candidateIds]);
  return inferScoreLayout(rows, (cell) => applicantsById.has(cell), options);
}

/** Compares a table of scores with the round's stored scores. It writes nothing. */
export async function planScores(
  tx: Prisma.TransactionClient,
  { id: roundId, cycleId }: Round,
  allSheets: Sheet[],
  options: ScoreOptions,
): Promise<ScorePlan> {
  const sheets = allSheets.filter(({ isHidden, rows }) => !isHidden && rows.some((cells) => cells.some(Boolean)));
  const sheet =
    options.sheet ??
    Math.max(
      sheets.findIndex(({ rows }) => findIdHeaderRow(rows) >= 0),
      0,
    );
  const rows = sheets[sheet]?.rows.map((cells) => cells.map(normalizeText));
  if (!rows) throw new UserError("scoreColumns");
  const layout = await inferLayout(tx, cycleId, rows, options);
  const ids = rows.slice(layout.firstRow).flatMap((cells) => cells[layout.idColumn] || []);
  const { applicantsById, hasGeneratedIds } = await matchTableIds(tx, cycleId, ids, { allowsAliases: true });
  const { scores, problems } = readScores(rows, layout, (id) => applicantsById.get(id)?.id ?? id);
  if (!applicantsById.size && !problems.length)
    problems.push({ code: hasGeneratedIds ? "cohortGeneratedIds" : "cohortNoMatch" });
  const entries = await tx.$queryRaw<Pick<RoundEntry, "applicantId" | "score" | "choice">[]>`
    SELECT "applicantId", score, choice FROM "RoundEntry" WHERE "roundId" = ${roundId}::uuid AND "isActive"`;
  const entriesById = new Map(entries.map((entry) => [entry.applicantId, entry]));

  const groups: ScorePreview["groups"] = {};
  const changes: ScorePlan["changes"] = [];
  function classifyRow({ id, name, score }: ScoreRow): ScoreGroup[] {
    const applicant = applicantsById.get(id);
    if (!applicant) return ["unknown"];
    const entry = entriesById.get(applicant.key);
    if (!entry) return ["notInRound"];
    const storedScore = entry.score;
    // Test vendors mask names, as in 김*수.
    const hasOtherName = !/[*○●]/.test(name) && !isNameCompatible(applicant.name, name);
    const common: ScoreGroup[] = hasOtherName ? ["matched", "nameMismatch"] : ["matched"];
    if (score === undefined || score === storedScore)
      return [...common, storedScore === null ? "noScore" : "unchanged"];
    changes.push({ applicantId: applicant.key, score });
    if (entry.choice) common.push("decided");
    return [...common, score === null ? "removed" : storedScore === null ? "added" : "replaced"];
  }
  for (const scoreRow of scores)
    for (const name of classifyRow(scoreRow)) {
      groups[name] ??= { count: 0, rows: [] };
      if (++groups[name].count <= MAX_LISTED) groups[name].rows.push(scoreRow.row);
    }

  const preview: ScorePreview = {
    options: { sheet, idColumn: layout.idColumn, scoreColumn: layout.scoreColumn },
    sheetNames: sheets.map(({ name }) => name),
    headers: layout.headers.map((header) => header.slice(0, LIMITS.labelCharacters).toWellFormed()),
    groups,
    unlistedCount: entries.length - (groups.matched?.count ?? 0),
    examples: scores
      .filter(({ id, score }) => typeof score === "number" && entriesById.has(applicantsById.get(id)?.key ?? ""))
      .slice(0, 3)
      .map(({ id, score }) => ({ id, score })),
    problems: problems.slice(0, MAX_LISTED),
    problemCount: problems.length,
  };
  return { preview, changes };
}
