import { createSafeActionClient } from "next-safe-action";
import { getCurrentActor } from "./session.ts";
import { translateError } from "./translate-error.ts";

/** Adds the actor to `ctx` and localizes errors. Actions only validate input: `lib` authorizes. */
export const actionClient = createSafeActionClient({
  handleServerError: async (error) => (await translateError(error)).message,
}).use(async ({ next }) => next({ ctx: { actor: await getCurrentActor() } }));
