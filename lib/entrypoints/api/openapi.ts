import { z } from "zod";
import { MAX_REQUESTS_PER_MINUTE } from "#lib/core/auth/authenticate";
import { errorSchema } from "./errors.ts";
import { MAX_BODY_MEGABYTES } from "./read-input.ts";
import { idempotencyKeySchema, ROUTES, type Route } from "./routes.ts";

/** Uses `io: "input"` for responses too: it allows additional properties, so a new field breaks no generated client. */
function toJsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

const toJsonContent = (schema: z.ZodType): object => ({ "application/json": { schema: toJsonSchema(schema) } });

function toOperation({ name, summary, method, path, scope, input, idempotent, status = 200, reply }: Route): object {
  const id = /\{(\w+)\}/.exec(path)?.[1];
  const { properties = {}, required = [] } = toJsonSchema(input);
  const query = method === "GET" ? Object.entries(properties) : [];
  return {
    operationId: name,
    summary,
    description: `Scope: ${scope}.`,
    parameters: [
      ...(id ? [{ name: id, in: "path", required: true, schema: toJsonSchema(z.uuid()) }] : []),
      ...query.map(([name, schema]) => ({ name, in: "query", schema })),
      ...(idempotent ? [{ name: "Idempotency-Key", in: "header", schema: toJsonSchema(idempotencyKeySchema) }] : []),
    ],
    requestBody: method === "POST" ? { required: required.length > 0, content: toJsonContent(input) } : undefined,
    responses: {
      [status]: { description: "Done.", content: reply === "zip" ? { "application/zip": {} } : toJsonContent(reply) },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

export function buildOpenApiDocument(): object {
  const paths = Array.from(
    Map.groupBy(ROUTES, ({ path }) => path),
    ([path, routes]) => [
      path,
      Object.fromEntries(routes.map((route) => [route.method.toLowerCase(), toOperation(route)])),
    ],
  );
  return {
    openapi: "3.1.0",
    info: {
      title: "Mitjul",
      version: "1",
      description: `A key may make ${MAX_REQUESTS_PER_MINUTE} requests a minute, with bodies of up to ${MAX_BODY_MEGABYTES} MB.`,
    },
    servers: [{ url: "/api/v1" }],
    security: [{ key: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
      responses: {
        Error: { description: "Refused or failed. A 429 carries Retry-After.", content: toJsonContent(errorSchema) },
      },
    },
  };
}
