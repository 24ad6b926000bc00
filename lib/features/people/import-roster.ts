import { normalizeText } from "#engines/essay/normalize-text";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { type Invitee, inviteeSchema } from "#lib/core/auth/person";
import { readTable } from "#lib/core/intake/read-table";
import { withUpload } from "#lib/core/intake/upload";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import { findCompanies } from "./companies.ts";
import { type InvitationResult, type InvitationReview, invitePeople, MAX_INVITEES } from "./invite-people.ts";

export const MAX_ROSTER_BYTES = 2_000_000;
const HEADER_PATTERNS = {
  name: /^(?:성명|이름|(?:full )?name)$/i,
  email: /^(?:이?메일|e-?mail)(?: ?주소| address)?$/i,
  role: /^(?:역할|권한|구분|role)$/i,
  companies: /^(?:회사|계열사|compan(?:y|ies))$/i,
};
const ROLES_BY_LABEL: Record<string, string> = {
  평가자: "evaluator",
  평가위원: "evaluator",
  면접관: "evaluator",
  채용담당자: "recruiter",
  관리자: "admin",
};

/** Invites the people in a table with name, e-mail, and optional role and company columns. Every company must exist. */
export async function importRoster(
  actor: Actor | undefined,
  upload: AsyncIterable<Uint8Array>,
): Promise<InvitationReview | InvitationResult> {
  authorize(actor, "managePeople");
  const { sheets } = await withUpload(upload, MAX_ROSTER_BYTES, readTable);
  const rows = sheets.find(({ isHidden }) => !isHidden)?.rows.map((row) => row.map(normalizeText)) ?? [];
  const headerRow = rows.findIndex((row) =>
    [HEADER_PATTERNS.name, HEADER_PATTERNS.email].every((pattern) => row.some((getCell) => pattern.test(getCell))),
  );
  const header = rows[headerRow];
  if (!header) throw new UserError("rosterColumns");

  const invitees = new Map<string, Invitee>();
  const companyRows = new Map<string, number>();
  for (const [index, row] of rows.entries()) {
    if (index <= headerRow || !row.some(Boolean)) continue;
    const getCell = (column: keyof typeof HEADER_PATTERNS): string =>
      row[header.findIndex((name) => HEADER_PATTERNS[column].test(name))] ?? "";
    const role = getCell("role").replaceAll(" ", "").toLowerCase();
    const companies = getCell("companies")
      .split(";")
      .filter((name) => name.trim());
    const { data, error } = inviteeSchema.safeParse({
      name: getCell("name"),
      email: getCell("email"),
      role: ROLES_BY_LABEL[role] ?? (role || undefined),
      companies: companies.length ? companies : undefined,
    });
    if (error) throw new UserError("rosterRow", { row: index + 1, field: String(error.issues[0]?.path[0]) });
    if (invitees.has(data.email)) throw new UserError("rosterRepeat", { row: index + 1 });
    if (invitees.size === MAX_INVITEES) throw new UserError("rosterTooLong", { limit: MAX_INVITEES });
    invitees.set(data.email, data);
    for (const name of data.companies ?? []) companyRows.getOrInsert(name, index + 1);
  }
  const known = await findCompanies(db, [...companyRows.keys()]);
  for (const [name, row] of companyRows) if (!known.has(name)) throw new UserError("rosterCompany", { row, name });
  return invitePeople(actor, [...invitees.values()]);
}
