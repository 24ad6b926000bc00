import { addReadingTime, readingTimeSchema } from "#lib/core/counters/quality-counters";
import { createSessionRoute } from "../../server/create-route.ts";

/** Not a server action, because it is sent during page unload. A cross-site PUT is blocked by CORS. */
export const PUT = createSessionRoute(
  async (actor, request) => {
    await addReadingTime(actor, readingTimeSchema.parse(await request.json().catch(() => null)));
    return {};
  },
  { maxBodyBytes: 10_000 },
);
