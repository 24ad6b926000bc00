import type { Actor } from "#lib/core/access/permissions";
import { findActor } from "#lib/core/auth/auth";
import { createTooLargeError } from "#lib/core/intake/limits";
import { UserError } from "#lib/platform/errors/user-error";
import { limitBody } from "./limit-body.ts";
import { translateError } from "./translate-error.ts";

interface RouteOptions {
  /** Defaults to 0, so that reading any body fails. */
  maxBodyBytes?: number;
  createLimitError?(maxBodyBytes: number): UserError;
  /** Defaults to a JSON `{ error }` body with a localized message. */
  createErrorResponse?(error: unknown): Response | Promise<Response>;
}

type Params = Record<string, string | string[]>;

export interface RouteHandler {
  (request: Request, context?: { params: Promise<Params> }): Promise<Response>;
  maxBodyBytes: number;
}

const createBodyLimitError = (maxBodyBytes: number): UserError =>
  new UserError("bodyTooLarge", { megabytes: maxBodyBytes / 1e6 });

async function createLocalizedErrorResponse(error: unknown): Promise<Response> {
  const { message, status } = await translateError(error);
  return Response.json({ error: message }, { status });
}

/**
 * Creates a route handler. `routes.db.test.ts` asserts that every route uses it. `handle` receives a request whose body
 * is limited to `maxBodyBytes`, and must authenticate before reading it. A result that is not a `Response` is sent as
 * JSON.
 */
export function createRoute(
  handle: (request: Request, params: Params) => Promise<unknown>,
  {
    maxBodyBytes = 0,
    createLimitError = createBodyLimitError,
    createErrorResponse = createLocalizedErrorResponse,
  }: RouteOptions = {},
): RouteHandler {
  async function serveRequest(original: Request, context?: { params: Promise<Params> }): Promise<Response> {
    const { request, isExceeded } = limitBody(original, maxBodyBytes);
    try {
      const result = await handle(request, (await context?.params) ?? {});
      if (!isExceeded())
        return result instanceof Response
          ? result
          : Response.json(result, { headers: { "Cache-Control": "no-store" } });
    } catch (error) {
      if (!isExceeded()) return createErrorResponse(error);
    }
    return createErrorResponse(createLimitError(maxBodyBytes));
  }
  return Object.assign(serveRequest, { maxBodyBytes });
}

/** Creates a route that requires a session, and responds 401 without calling `handle` otherwise. `lib` authorizes. */
export function createSessionRoute(
  handle: (actor: Actor, request: Request, params: Params) => Promise<unknown>,
  options?: RouteOptions,
): RouteHandler {
  return createRoute(async (request, params) => {
    const actor = await findActor(request.headers);
    if (!actor) throw new UserError("signedOut");
    return handle(actor, request, params);
  }, options);
}

/**
 * Creates a session route whose body is a file. A server action cannot be used, because it rejects bodies over 1 MB.
 */
export function createUploadRoute(
  maxBodyBytes: number,
  handle: (actor: Actor, upload: AsyncIterable<Uint8Array>, params: Params, query: Params) => Promise<unknown>,
): RouteHandler {
  return createSessionRoute(
    (actor, request, params) => {
      const { headers, body } = request;
      // CSRF protection: a cross-site request with this content type requires a CORS preflight.
      if (headers.get("content-type") !== "application/octet-stream" || !body) throw new UserError("invalidInput");
      return handle(actor, body, params, getQuery(request));
    },
    { maxBodyBytes, createLimitError: createTooLargeError },
  );
}

export const getQuery = ({ url }: Request): Record<string, string> => Object.fromEntries(new URL(url).searchParams);
