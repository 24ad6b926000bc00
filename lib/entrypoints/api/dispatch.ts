import { z } from "zod";
import { authenticateApiKey } from "#lib/core/auth/authenticate";
import { UserError } from "#lib/platform/errors/user-error";
import { buildOpenApiDocument } from "./openapi.ts";
import { parseInput, readJson } from "./read-input.ts";
import { idempotencyKeySchema, ROUTES, type Route } from "./routes.ts";

/** Returns the path parameters if `requestPath` matches the route, and otherwise undefined. */
function matchPath({ path }: Route, requestPath: string): Record<string, string> | undefined {
  const matched = new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{(\w+)\}/, "(?<$1>[^/]+)")}$`).exec(requestPath);
  return matched ? { ...matched.groups } : undefined;
}

/** Routes a request under /api/v1 and returns its result. It authenticates before reading the body. */
export async function dispatchRequest(request: Request): Promise<{ status?: number; reply: unknown }> {
  const { method, headers } = request;
  const { pathname, searchParams } = new URL(request.url);
  const path = pathname.replace("/api/v1", "");
  if (method === "GET" && path === "/openapi.json") return { reply: buildOpenApiDocument() };

  const actor = await authenticateApiKey(headers, "api");
  const routes = ROUTES.filter((route) => matchPath(route, path));
  if (!routes.length) throw new UserError("notFound");
  const route = routes.find((candidate) => candidate.method === method);
  if (!route) throw new UserError("wrongMethod", { allowed: routes.map((candidate) => candidate.method).join(", ") });

  const [id = ""] = Object.values(parseInput(z.record(z.string(), z.uuid()), matchPath(route, path), "path"));
  const idempotencyKey = parseInput(
    idempotencyKeySchema,
    headers.get("idempotency-key") ?? undefined,
    "Idempotency-Key",
  );
  const input =
    method === "GET"
      ? parseInput(route.input, Object.fromEntries(searchParams), "query")
      : parseInput(route.input, await readJson(request), "body");
  return { status: route.status, reply: await route.run(actor, { id: id.toLowerCase(), input, idempotencyKey }) };
}
