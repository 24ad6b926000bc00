import { Webhook as Signer } from "standardwebhooks";
import { Agent, request } from "undici";
import { z } from "zod";
import type { Webhook } from "#lib/platform/db/generated/client";

const MAX_RESPONSE_BYTES = 16_384;
const dispatcher = new Agent();

/** `outcome` is the response's status code, `timeout`, or the network error's code. */
export const attemptSchema = z.object({ at: z.iso.datetime(), outcome: z.union([z.int(), z.string()]) });
export type Attempt = z.infer<typeof attemptSchema>;

export const isSuccessful = ({ outcome }: Attempt): boolean =>
  typeof outcome === "number" && outcome >= 200 && outcome < 300;

/** Sends one signed POST, follows no redirect, and returns the attempt. Throws only if `signal` aborts. */
export async function sendSignedRequest(
  { url, secret }: Webhook,
  { id, body }: { id: string; body: string },
  { signal, timeoutMs }: { signal?: AbortSignal; timeoutMs: number },
): Promise<Attempt> {
  const now = new Date();
  const at = now.toISOString();
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await request(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "Mitjul",
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
        "webhook-signature": new Signer(secret).sign(id, now, body),
      },
      body,
      dispatcher,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    // Discarding a short body keeps the connection; a longer one closes it.
    await response.body.dump({ limit: MAX_RESPONSE_BYTES }).catch(() => {});
    return { at, outcome: response.statusCode };
  } catch (error) {
    signal?.throwIfAborted();
    const { code, name } = error as NodeJS.ErrnoException;
    return { at, outcome: timeout.aborted ? "timeout" : String(code ?? name) };
  }
}
