import { createMcpHandler, originValidationResponse } from "@modelcontextprotocol/server";
import { authenticateApiKey, hasMcpKey } from "#lib/core/auth/authenticate";
import { createErrorResponse } from "#lib/entrypoints/api/errors";
import { requireFound } from "#lib/platform/errors/require-found";
import { getPublicUrl, readSettings } from "#lib/platform/settings/settings";
import { createMcpServer } from "./tools.ts";

/** Serves stateless Streamable HTTP: each request is authenticated independently, so any web process can handle it. */
export async function serveMcp(request: Request): Promise<Response> {
  try {
    requireFound(await hasMcpKey());
    const originError = originValidationResponse(request, [new URL(getPublicUrl(readSettings())).hostname]);
    if (originError) return originError;
    const actor = await authenticateApiKey(request.headers, "mcp");
    // The server sends no notifications, so it accepts no subscription streams.
    return await createMcpHandler(() => createMcpServer(actor), { maxSubscriptions: 0 }).fetch(request);
  } catch (error) {
    return createErrorResponse(error);
  }
}
