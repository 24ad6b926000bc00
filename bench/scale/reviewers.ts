// Seeds the same reviewers at every cycle size, with `SUBMITTED_PERCENT` of their scorecards submitted.
import { PrismaPg } from "@prisma/adapter-pg";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { defaultTalentModel } from "#engines/talent/talent-model";
import type { Card } from "#lib/core/applicants/scorecard";
import { syncCycleEntries } from "#lib/core/rounds/sync-entries";
import type { ViewedVersions } from "#lib/features/review/append-submission";
import { PrismaClient } from "#lib/platform/db/generated/client";
import { BrowserSession } from "./browser-session.ts";
import { decideByFilter } from "./bulk.ts";
import type { Deployment } from "./deployment.ts";
import type { Cycle } from "./import.ts";
import { logProgress, measureSeconds, toTwoDecimals } from "./measure.ts";

export interface Reader {
  session: BrowserSession;
  /** Their assigned scorecards. */
  cards: { applicantId: string; version: number; viewed: ViewedVersions }[];
}

/** The signed-in readers. */
export type Readers = Record<"recruiters" | "evaluators", Reader[]>;

const [RECRUITER_COUNT, EVALUATOR_COUNT, SIGNED_IN_COUNT] = [20, 200, 50];
const SUBMITTED_PERCENT = 60;

export const CARD: Card = {
  competencies: Object.fromEntries(
    defaultTalentModel.competencies.map(({ id }) => [id, { rating: 3, note: "", cites: [] }]),
  ),
  overall: { rating: 3, note: "경험이 구체적이고 본인의 역할이 잘 드러난다.", cites: [] },
};

/** Updates the derived columns after rows were written with SQL. */
async function deriveStatuses({ databaseUrl }: Deployment, cycle: Cycle): Promise<void> {
  const client = new PrismaClient({ adapter: new PrismaPg({ connectionString: databaseUrl, options: "-c jit=off" }) });
  await client.$transaction((tx) => syncCycleEntries(tx, cycle.id), { timeout: 600_000 });
  await client.$disconnect();
}

export async function seedReviewers(
  deployment: Deployment,
  cycle: Cycle,
): Promise<{ readers: Readers; assignSeconds: number }> {
  const { admin, db } = deployment;
  logProgress("inviting, assigning and rating");
  const roster = Array.from({ length: RECRUITER_COUNT + EVALUATOR_COUNT }, (_, number) => [
    `Reader ${number}`,
    `reader${number}@example.com`,
    number < RECRUITER_COUNT ? "recruiter" : "evaluator",
  ]);
  const { csv } = await admin.upload<{ csv: string }>("/api/roster", stringify([["name", "email", "role"], ...roster]));
  const evaluators = await db.query(`SELECT id FROM "User" WHERE role = 'evaluator'`);
  const [assignSeconds] = await measureSeconds(() =>
    admin.callAction(cycle.path, "assignReadersAction", {
      selection: { cycleId: cycle.id, filter: { round: "documents" } },
      readerIds: evaluators.rows.map(({ id }) => id),
      plan: { readersEach: 2 },
    }),
  );
  // Submitting this many ratings over HTTP would take too long, so they are written with SQL.
  await db.query(
    `WITH submitted AS (
      INSERT INTO "ScorecardSubmission" (id, "applicantId", "roundId", "reviewerId", version, overall, content, "revisionId",
        "revisionHash", "talentModelId", "formId")
      SELECT gen_random_uuid(), a.id, s."roundId", u.id, 1, draw % 4 + 1, jsonb_set($1, '{overall,rating}', to_jsonb(draw % 4 + 1)),
        v.id, v.hash, t.id, f.id
      FROM "Assignment" s JOIN "Applicant" a ON a.id = s."applicantId" JOIN "User" u ON u.id = "reviewerId"
        JOIN "Revision" v ON v."applicantId" = a.id JOIN "TalentModel" t USING ("cycleId") JOIN "RoundForm" f USING ("roundId"),
        abs(hashtext(a."externalId" || u.email)) draw
      WHERE draw / 4 % 100 < $2 RETURNING *
    )
    UPDATE "Assignment" s SET "submissionId" = n.id, draft = n.content, version = 1, "hasDraftContent" = true FROM submitted n
    WHERE (s."applicantId", s."roundId", s."reviewerId") = (n."applicantId", n."roundId", n."reviewerId")`,
    [CARD, SUBMITTED_PERCENT],
  );
  await deriveStatuses(deployment, cycle);
  await decideByFilter(deployment, cycle, { reading: "against" }, "decline");

  const signedInReaders: Reader[] = [];
  for (const [name = "", email = "", link = ""] of parse(csv, { bom: true, from: 2, to: SIGNED_IN_COUNT + 1 })) {
    const { rows: cards } = await db.query(
      `SELECT s."applicantId", s.version,
        json_build_object('revisionId', v.id, 'resultId', NULL, 'talentModelId', t.id, 'formId', f.id) AS viewed
      FROM "Assignment" s JOIN "User" u ON u.id = "reviewerId" JOIN "Revision" v USING ("applicantId")
        JOIN "RoundForm" f USING ("roundId") JOIN "TalentModel" t ON t."cycleId" = $2 WHERE email = $1`,
      [email, cycle.id],
    );
    signedInReaders.push({
      session: await new BrowserSession(deployment.url).acceptInvitation(link, name, email),
      cards,
    });
  }
  return {
    readers: {
      recruiters: signedInReaders.slice(0, RECRUITER_COUNT),
      evaluators: signedInReaders.slice(RECRUITER_COUNT),
    },
    assignSeconds: toTwoDecimals(assignSeconds),
  };
}
