import { AjvJsonSchemaValidator } from "@modelcontextprotocol/server/validators/ajv";
import { expect } from "vitest";
import { issueKey } from "#lib/core/auth/manage-keys";
import { ROUTES } from "#lib/entrypoints/api/routes";
import { GET as serve } from "../app/api/v1/[...path]/route.ts";
import { createActor } from "./review-fixture.ts";

const BASE_URL = "http://127.0.0.1/api/v1";
const document = await (await serve(new Request(`${BASE_URL}/openapi.json`))).json();

/** Asserts that `body` matches the OpenAPI schema for `status`, and has no undocumented field. */
function expectDocumented(method, path, status, body) {
  const template = path.split("?")[0].replace(/[\da-f-]{36}/, "{}");
  const route = ROUTES.find(
    (candidate) => candidate.method === method && candidate.path.replace(/\{\w+\}/, "{}") === template,
  );
  const { content } =
    status < 400
      ? document.paths[route.path][method.toLowerCase()].responses[status]
      : document.components.responses.Error;
  expect(
    new AjvJsonSchemaValidator().getValidator(content["application/json"].schema)(body).errorMessage,
  ).toBeUndefined();
  if (status < 400) expect(route.reply.parse(body)).toEqual(body);
}

export const createApiClient = (token) => async (path, requestBody, idempotencyKey) => {
  const method = requestBody ? "POST" : "GET";
  const response = await serve(
    new Request(BASE_URL + path, {
      method,
      headers: { Authorization: `Bearer ${token}`, ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }) },
      body: requestBody && (requestBody instanceof Buffer ? requestBody : JSON.stringify(requestBody)),
    }),
  );
  const body = await response.json();
  expectDocumented(method, path, response.status, body);
  return { status: response.status, headers: response.headers, body, ...body };
};

export const createClientWithScopes = async (admin, ...scopes) =>
  createApiClient(await issueKey(admin, { kind: "api", name: "ATS", scopes }));

export async function createEmptyCycle() {
  const admin = await createActor("admin");
  const callApi = await createClientWithScopes(admin, "write", "read");
  const { cycleId } = await callApi("/cycles", { name: "Spring" });
  return {
    admin,
    callApi,
    cycleId,
    postApplicants: (...requestBody) => callApi(`/cycles/${cycleId}/applicants`, ...requestBody),
  };
}
