import type { Application } from "#engines/essay/revision";
import { type ApplicantIdentity, GENERATED_ID_PREFIX, readIdentities } from "#lib/core/applicants/read-identities";
import { applyFormerNames } from "#lib/features/people/apply-former-names";
import type { Prisma } from "#lib/platform/db/generated/client";
import { matchRows, type RowMatch } from "./match-rows.ts";
import { hasSameContent, mergeApplication, replaceApplication } from "./merge-application.ts";
import type { IdChange } from "./rename-applicants.ts";
import type { ImportChoices, ImportOutcome } from "./request.ts";

export interface ImportPolicy extends ImportChoices {
  /**
   * True for the API: a row replaces the whole application, and `whenChanged` also applies to a known id with another
   * name.
   */
  replacesWhole?: boolean;
}

/** The action for one row. The outcome is `undecided` if the policy has no choice for it. */
export interface PlannedRow {
  match: RowMatch;
  outcome: ImportOutcome | "undecided";
  /** The row as it would be stored, under the id that its applicant has after the import. */
  application: Application;
}

export interface ImportPlan {
  rows: PlannedRow[];
  idChanges: IdChange[];
  identities: ApplicantIdentity[];
}

/** Returns the plan and writes nothing. The preview and the import both use it, so they agree. */
export async function planImport(
  tx: Prisma.TransactionClient,
  cycleId: string,
  incoming: Application[],
  policy: ImportPolicy = {},
): Promise<ImportPlan> {
  const applications = await applyFormerNames(tx, cycleId, incoming, policy.replacesWhole);
  const identities = await readIdentities(
    tx,
    cycleId,
    applications.map(({ id }) => id),
    applications.some(({ hasGeneratedId }) => hasGeneratedId),
  );
  const matches = await matchRows(tx, cycleId, applications, {
    identities,
    requiresName: policy.replacesWhole ?? false,
  });
  const rows = matches.map(createRowPlanner(policy));
  const everStoredCount =
    (await tx.applicant.count({ where: { cycleId } })) + (await tx.tombstone.count({ where: { cycleId } }));
  return { rows, identities, idChanges: assignIds(rows, identities, everStoredCount) };
}

function createRowPlanner(policy: ImportPolicy): (match: RowMatch) => PlannedRow {
  const { whenChanged, whenNameDiffers, replacesWhole } = policy;
  const allowedIds = new Set(policy.allowErased);
  const nameChoices = new Map(policy.nameChoices?.map(({ id, choice }) => [id, choice]));

  return (match) => {
    const { row } = match;
    if (match.kind === "new") return { match, outcome: "added", application: { ...row } };
    if (match.kind === "erased")
      return { match, outcome: allowedIds.has(row.id) ? "added" : "erased", application: { ...row } };

    const { stored, kind } = match;
    const needsConfirmation = kind === "otherName" && !replacesWhole;
    const choice = needsConfirmation ? (nameChoices.get(row.id) ?? whenNameDiffers) : whenChanged;
    if (choice === "add") return { match, outcome: "added", application: { ...row, hasGeneratedId: true } };
    // A match by content has these answers already, perhaps under other headers.
    const application =
      kind === "content"
        ? mergeApplication(stored, { ...row, answers: [] })
        : (replacesWhole ? replaceApplication : mergeApplication)(stored, row);
    if (hasSameContent(stored, application)) return { match, outcome: "identical", application };
    return { match, outcome: choice ? (choice === "keep" ? "kept" : "replaced") : "undecided", application };
  };
}

/**
 * Sets each `application.id`. An employer's id is stored as given, so a stored applicant whose generated id equals it gets a
 * new one. A stored applicant with a generated id takes the employer's id from a row with their content.
 */
function assignIds(rows: PlannedRow[], identities: ApplicantIdentity[], everStoredCount: number): IdChange[] {
  const owners = new Map(identities.map((identity) => [identity.id, identity]));
  const takenIds = new Set([...owners.keys(), ...rows.map(({ match }) => match.row.id)]);
  let sequence = everStoredCount;
  function generateId(): string {
    while (takenIds.has(`${GENERATED_ID_PREFIX}${++sequence}`));
    return `${GENERATED_ID_PREFIX}${sequence}`;
  }

  const changes = new Map<string, IdChange>();
  const employerIds: string[] = [];
  for (const { match, outcome, application } of rows) {
    const { id, hasGeneratedId } = match.row;
    const isEmployerId = !hasGeneratedId && owners.get(id)?.hasGeneratedId !== false;
    if (outcome === "added") {
      if (isEmployerId) employerIds.push(id);
      // Row numbers restart in every file, so only a cycle's first import keeps them.
      else if (owners.has(id) || (everStoredCount > 0 && /^\d+$/.test(id)))
        Object.assign(application, { id: generateId(), hasGeneratedId: true });
    } else if (match.kind === "content" && isEmployerId) {
      changes.set(match.stored.id, { oldId: match.stored.id, newId: id, hasGeneratedId: false });
      employerIds.push(id);
    }
  }
  for (const id of employerIds)
    if (owners.has(id) && !changes.has(id)) changes.set(id, { oldId: id, newId: generateId(), hasGeneratedId: true });
  for (const { match, outcome, application } of rows)
    if ("stored" in match && outcome !== "added")
      application.id = changes.get(match.stored.id)?.newId ?? application.id;
  return [...changes.values()];
}
