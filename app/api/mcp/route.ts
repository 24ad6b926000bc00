import { createErrorResponse } from "#lib/entrypoints/api/errors";
import { serveMcp } from "#lib/entrypoints/mcp/serve";
import { createRoute } from "../../server/create-route.ts";

const handleRequest = createRoute(serveMcp, { maxBodyBytes: 4_000_000, createErrorResponse });

export { handleRequest as DELETE, handleRequest as GET, handleRequest as POST };
