import type { Application } from "#engines/essay/revision";
import type { Prisma } from "#lib/platform/db/generated/client";

export interface StoredApplication extends Application {
  key: string;
  position: number;
  version: number;
}

const BATCH_SIZE = 500;

/**
 * Returns the cycle's applicants with the employer's `ids`, in that order. Reads the newest text, without sentences or
 * masks.
 */
export const readStoredApplications = (
  tx: Prisma.TransactionClient,
  cycleId: string,
  ids: string[],
): Promise<StoredApplication[]> => Array.fromAsync(iterateStoredApplications(tx, cycleId, ids));

/** Like `readStoredApplications`, with one batch in memory at a time. */
export async function* iterateStoredApplications(
  tx: Prisma.TransactionClient,
  cycleId: string,
  ids: string[],
): AsyncGenerator<StoredApplication> {
  for (let start = 0; start < ids.length; start += BATCH_SIZE) {
    const rows = await tx.$queryRaw<(Omit<StoredApplication, "answers"> & { questions: string[]; texts: string[] })[]>`
      SELECT a.id AS key, a."externalId" AS id, a.name, a."knownValues", a.position, c.name AS company, o.title AS role, r.version,
        jsonb_path_query_array(r.answers, '$[*] ? (@.kind == "essay").question') AS questions, jsonb_path_query_array(r.answers, '$[*].text') AS texts,
        r.answers -> -1 -> 'omissions' AS "cvOmissions"
      FROM unnest(${ids.slice(start, start + BATCH_SIZE)}::text[]) WITH ORDINALITY requested ("externalId", ordinal)
      JOIN "Applicant" a ON a."cycleId" = ${cycleId}::uuid AND a."externalId" = requested."externalId"
      JOIN "Role" o ON o.id = a."roleId" JOIN "Company" c ON c.id = o."companyId"
      CROSS JOIN LATERAL (SELECT version, answers FROM "Revision" WHERE "applicantId" = a.id ORDER BY version DESC LIMIT 1) r
      ORDER BY ordinal`;
    for (const { questions, texts, company, ...row } of rows) {
      const answers = questions.map((question, index) => ({ question, text: texts[index] as string }));
      // The one text with no question is the CV.
      yield {
        ...row,
        company: company || undefined,
        answers,
        cv: texts[questions.length],
        cvOmissions: row.cvOmissions ?? undefined,
      };
    }
  }
}
