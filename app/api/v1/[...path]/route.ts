import { Readable } from "node:stream";
import { dispatchRequest } from "#lib/entrypoints/api/dispatch";
import { createErrorResponse } from "#lib/entrypoints/api/errors";
import { MAX_BODY_MEGABYTES } from "#lib/entrypoints/api/read-input";
import { createRoute } from "../../../server/create-route.ts";
import { createDownloadResponse } from "../../../server/download-response.ts";

const handleRequest = createRoute(
  async (request) => {
    const { status, reply } = await dispatchRequest(request);
    if (reply instanceof Readable) return createDownloadResponse("results", "zip", reply);
    return Response.json(reply, { status, headers: { "Cache-Control": "no-store" } });
  },
  { maxBodyBytes: MAX_BODY_MEGABYTES * 1e6, createErrorResponse },
);

export {
  handleRequest as DELETE,
  handleRequest as GET,
  handleRequest as PATCH,
  handleRequest as POST,
  handleRequest as PUT,
};
