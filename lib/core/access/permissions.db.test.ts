import { resolve } from "node:path";
import { expect, test } from "vitest";
import { findActorFunctions } from "#testing/find-actor-functions";
import { PERMISSION_CASES } from "#testing/permission-cases";
import { createPermissionFixture } from "#testing/permission-fixture";

/** Exported functions that take an actor and are not operations, grouped by the reason that they need no case. */
const EXEMPT_FUNCTIONS = {
  "It is a permission rule, which the operations apply.": [
    "can",
    "authorize",
    "canSeeUnmasked",
    "authorizeUnmasked",
    "resolveView",
    "areRatingsHidden",
    "lockPeopleAsAdmin",
    "assertNoConflictOfInterest",
    "getSignOffError",
  ],
  "It builds a query filter and reads nothing.": [
    "buildRoleAccessFilter",
    "buildCycleAccessFilter",
    "buildAssignmentFilter",
    "buildApplicantAccessFilter",
    "buildListConditions",
    "buildSelectionFilter",
    "buildEntryAccessFilter",
    "buildQueueFilter",
  ],
  "It limits a read to the actor's access, for an operation that has authorised them.": [
    "listAccessibleRoles",
    "requireAccessibleApplicant",
    "requireAccessibleRole",
    "createApplicantListQuery",
    "loadApplicant",
    "loadAppealRows",
    "listApplicantRounds",
    "requireApplicantRound",
    "findNeighbours",
    "countQueue",
    "filterVisibleScorecards",
    "getVisibleCase",
    "getVisibleText",
    "listVisibleFlags",
    "iterateResults",
  ],
  "It writes for a caller that has authorised the actor, and only records who they are.": [
    "buildAuditRow",
    "writeAuditEvent",
    "writeAuditedChange",
    "writeDeduplicatedAuditEvent",
    "createIdempotencyClaim",
    "recordDecisions",
    "appendSubmission",
    "writeOptOut",
    "runImportJob",
    "storeCycle",
    "addToCycle",
    "storeList",
    "storeCvs",
    "deleteApplicantRecords",
    "deleteCycleRecords",
    "deleteCycle",
  ],
  "It registers tools, each of which calls an operation.": ["createMcpServer"],
};

const actorFunctions = findActorFunctions();

// On failure, add the function to PERMISSION_CASES or EXEMPT_FUNCTIONS, or remove the entry that no longer exists.
test("every exported function that takes an actor has a permission case or an exemption", () => {
  const listedNames = [...Object.keys(PERMISSION_CASES), ...Object.values(EXEMPT_FUNCTIONS).flat()];
  expect(listedNames.sort()).toEqual(actorFunctions.map(({ name }) => name).sort());
});

test.each(Object.keys(PERMISSION_CASES))("%s allows the listed actors and denies all others", async (name) => {
  const [allowedNames, createArguments = () => []] = PERMISSION_CASES[name];
  const { path } = actorFunctions.find((declaration) => declaration.name === name);
  const { [name]: operation } = await import(resolve(path));
  const fixture = await createPermissionFixture();
  // Denied actors go first, so that `notFound` is never the result of an allowed actor's deletion.
  const deniedNames = Object.keys(fixture.actors).filter((actorName) => !allowedNames.includes(actorName));
  for (const actorName of [...deniedNames, ...allowedNames]) {
    const actor = fixture.actors[actorName];
    const outcome = await operation(actor, ...(await createArguments(fixture, actor))).then(
      () => "done",
      (error) => error.code ?? error.message,
    );
    expect(outcome, actorName).toMatch(
      allowedNames.includes(actorName) ? /^done$/ : actor ? /^(?:forbidden|notFound)$/ : /^signedOut$/,
    );
  }
});
