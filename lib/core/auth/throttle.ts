import { hash } from "node:crypto";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";

const WINDOW_MINUTES = 10;

/** Increments the fixed-window counter for `subject`. It is stored in Postgres, so that all web processes share it. */
async function incrementCounter(subject: string, minutes: number): Promise<{ attempts: number; resetsAt: Date }> {
  await db.throttle.deleteMany({ where: { resetsAt: { lt: new Date() } } });
  const key = hash("sha256", subject);
  return db.throttle.upsert({
    where: { key },
    create: { key, attempts: 1, resetsAt: new Date(Date.now() + minutes * 60_000) },
    update: { attempts: { increment: 1 } },
  });
}

/**
 * Throws `tooManyAttempts` above `limit`. Call it before checking a password, so that parallel attempts are counted.
 */
export async function countAttempt(subject: string, limit: number): Promise<void> {
  const { attempts } = await incrementCounter(subject, WINDOW_MINUTES);
  if (attempts > limit) throw new UserError("tooManyAttempts", { minutes: WINDOW_MINUTES });
}

/** Throws `rateLimited` if the key has made more than `limit` requests in the current minute. */
export async function countRequest(keyId: string, limit: number): Promise<void> {
  const { attempts, resetsAt } = await incrementCounter(`key ${keyId}`, 1);
  const seconds = Math.max(1, Math.ceil((resetsAt.getTime() - Date.now()) / 1000));
  if (attempts > limit) throw new UserError("rateLimited", { limit, seconds });
}

/** Clears the counter of `subject`, or with `"last"` subtracts its latest attempt. */
export async function resetAttempts(subject: string, extent: "all" | "last"): Promise<void> {
  await db.throttle.updateMany({
    where: { key: hash("sha256", subject) },
    data: { attempts: extent === "all" ? 0 : { decrement: 1 } },
  });
}
