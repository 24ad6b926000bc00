import type { Readable } from "node:stream";
import { z } from "zod";
import type { Actor } from "#lib/core/access/permissions";
import type { ApiScope } from "#lib/core/auth/scopes";
import { exportedDecisionSchema, listDecisions } from "#lib/features/exports/list-decisions";
import { exportedResultSchema, getResult, listResults } from "#lib/features/exports/read-results";
import { exportResultsZip } from "#lib/features/exports/results-zip";
import { applicantListSchema, importResponseSchema } from "#lib/features/imports/applicant-list";
import { createCycle, importList } from "#lib/features/imports/import-list";
import { newCycleSchema } from "#lib/features/imports/request";
import { getRun, listRuns, runStateSchema } from "#lib/features/runs/get-run";
import { startRun } from "#lib/features/runs/start-run";
import { createCursorSchema, encodeCursor } from "./cursor.ts";
import { cycleListSchema, getCycleList, getRoundList, roundListSchema } from "./cycles.ts";

export interface Route<Input = unknown, Reply = unknown> {
  name: string;
  summary: string;
  method: "GET" | "POST";
  /** Has at most one parameter, an internal id. */
  path: string;
  /** Only for the OpenAPI document. The operation authorises the request. */
  scope: ApiScope | "any";
  /** The schema of a GET's query or a POST's body. */
  input: z.ZodType<Input>;
  idempotent?: true;
  status?: 200 | 201 | 202;
  reply: z.ZodType<Reply> | "zip";
  run(actor: Actor, request: { id: string; input: Input; idempotencyKey?: string }): Promise<NoInfer<Reply> | Readable>;
}

export const idempotencyKeySchema = z.string().min(1).max(255).optional();

const defineRoute = <Input, Reply>(definition: Route<Input, Reply>): Route => definition;
const emptySchema = z.strictObject({});
const createLimitSchema = (defaultLimit: number, maxLimit: number): z.ZodType<number> =>
  z.coerce.number().int().min(1).max(maxLimit).default(defaultLimit);
const { name, blind, companies } = newCycleSchema.shape;

/** The source of both the router and the OpenAPI document. */
export const ROUTES: Route[] = [
  defineRoute({
    name: "listCycles",
    summary: "List cycles, newest first",
    method: "GET",
    path: "/cycles",
    scope: "any",
    input: emptySchema,
    reply: cycleListSchema,
    run: getCycleList,
  }),
  defineRoute({
    name: "createCycle",
    summary: "Create an empty cycle",
    method: "POST",
    path: "/cycles",
    scope: "write",
    input: z.strictObject({
      name,
      blind: blind.default(true).describe("Masks blind-hiring disclosures too."),
      companies: companies.default([]).describe("Your names, for noticing an essay written to another company."),
    }),
    idempotent: true,
    status: 201,
    reply: z.object({ cycleId: z.uuid() }),
    run: (actor, { input, idempotencyKey }) => createCycle(actor, input, idempotencyKey),
  }),
  defineRoute({
    name: "listRounds",
    summary: "List a cycle's rounds, in order",
    method: "GET",
    path: "/cycles/{cycleId}/rounds",
    scope: "any",
    input: emptySchema,
    reply: roundListSchema,
    run: (actor, { id }) => getRoundList(actor, id),
  }),
  defineRoute({
    name: "addApplicants",
    summary: "Add applicants, all or none",
    method: "POST",
    path: "/cycles/{cycleId}/applicants",
    scope: "write",
    input: applicantListSchema,
    idempotent: true,
    reply: importResponseSchema,
    run: (actor, { id, input, idempotencyKey }) => importList(actor, id, input, idempotencyKey),
  }),
  defineRoute({
    name: "startRun",
    summary: "Start a run for the applicants whose result is missing or could be bettered",
    method: "POST",
    path: "/cycles/{cycleId}/runs",
    scope: "write",
    input: z.strictObject({ trial: z.boolean().default(false), failedOnly: z.boolean().default(false) }),
    status: 202,
    reply: runStateSchema,
    run: async (actor, { id, input }) => getRun(actor, await startRun(actor, id, input)),
  }),
  defineRoute({
    name: "listRuns",
    summary: "List a cycle's runs, newest first",
    method: "GET",
    path: "/cycles/{cycleId}/runs",
    scope: "any",
    input: emptySchema,
    reply: z.object({ runs: z.array(runStateSchema) }),
    run: async (actor, { id }) => ({ runs: await listRuns(actor, id) }),
  }),
  defineRoute({
    name: "getRun",
    summary: "Watch a run",
    method: "GET",
    path: "/runs/{runId}",
    scope: "any",
    input: emptySchema,
    reply: runStateSchema,
    run: (actor, { id }) => getRun(actor, id),
  }),
  defineRoute({
    name: "listResults",
    summary: "Page through results, in list order",
    method: "GET",
    path: "/cycles/{cycleId}/results",
    scope: "read",
    input: z.strictObject({ cursor: createCursorSchema(z.int32()), limit: createLimitSchema(50, 200) }),
    reply: z.object({ results: z.array(exportedResultSchema), next: z.string().nullable() }),
    async run(actor, { id, input: { cursor, limit } }) {
      const { results, last } = await listResults(actor, id, { after: cursor, limit });
      return { results, next: last ? encodeCursor(last) : null };
    },
  }),
  defineRoute({
    name: "downloadResults",
    summary: "Download results as a ZIP of one JSON file for each applicant",
    method: "GET",
    path: "/cycles/{cycleId}/results.zip",
    scope: "read",
    input: emptySchema,
    reply: "zip",
    run: (actor, { id }) => exportResultsZip(actor, id),
  }),
  defineRoute({
    name: "getResult",
    summary: "Get one applicant's result",
    method: "GET",
    path: "/applicants/{applicantId}/result",
    scope: "read",
    input: emptySchema,
    reply: exportedResultSchema,
    run: (actor, { id }) => getResult(actor, id),
  }),
  defineRoute({
    name: "listDecisions",
    summary: "Page through decisions, oldest first",
    method: "GET",
    path: "/cycles/{cycleId}/decisions",
    scope: "read",
    input: z.strictObject({
      cursor: createCursorSchema(z.tuple([z.iso.datetime(), z.uuid()])),
      limit: createLimitSchema(200, 1000),
    }),
    reply: z.object({
      decisions: z.array(exportedDecisionSchema),
      more: z.boolean(),
      next: z.string().nullable().describe("Keep it, and ask again later for new decisions. Null until there is one."),
    }),
    async run(actor, { id, input: { cursor, limit } }) {
      const page = await listDecisions(actor, id, { after: cursor, limit });
      const last = page.decisions.at(-1);
      const cursorPosition = last ? [last.decidedAt, last.decisionId] : cursor;
      return { ...page, next: cursorPosition ? encodeCursor(cursorPosition) : null };
    },
  }),
];
