import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import PQueue from "p-queue";
import { type ReplyOverride, type ScriptedCall, startScriptedModel } from "#testing/scripted-model";

export const MODEL_FAULTS = ["vanish", "hang", "500", "null-content", "cut-off"] as const;
type Fault = (typeof MODEL_FAULTS)[number];

export interface FlakyModel extends Disposable {
  url: string;
  /** Every request received. `body` is a hash of the request body without its seed. */
  received: { body: string; seed: number; at: number }[];
  injectFault(fault: Fault, durationMs: number): Promise<void>;
  removeDelay(): void;
}

const SLOT_COUNT = 8;

/** Starts a scripted model with enough latency for faults to hit calls in flight. */
export async function startFlakyModel(random: () => number): Promise<FlakyModel> {
  const received: FlakyModel["received"] = [];
  const slots = new PQueue({ concurrency: SLOT_COUNT });
  let delayMs = 150;
  let activeFault: { fault: Fault; callFraction: number; faultEnded: Promise<void> } | undefined;

  async function handleCall(
    { body: { seed, ...body }, stage, prompt }: ScriptedCall,
    faithful: Record<string, unknown>,
  ): Promise<ReplyOverride | undefined> {
    server.calls.length = 0;
    received.push({ body: hash("sha256", JSON.stringify(body)), seed, at: Date.now() });
    // The policy screen's prompt has no essay, so the questions carry the applicant's unique word.
    if (stage === "questions")
      for (const set of Object.values(faithful) as { main: string }[])
        set.main = set.main.replace("?", ` in ${prompt.match(/zq[a-z]+/)}?`);
    await slots.add(() => sleep(delayMs));
    if (!activeFault || random() >= activeFault.callFraction) return;
    if (activeFault.fault === "500") return { status: 500 };
    if (activeFault.fault === "null-content") return { content: null };
    if (activeFault.fault === "cut-off")
      return { content: JSON.stringify(faithful).slice(0, -2), finish: random() < 0.5 ? "length" : "stop" };
    await activeFault.faultEnded;
    // After a hang, a call is answered, disconnected or left pending forever.
    const randomValue = random();
    return randomValue < 0.1 ? new Promise(() => {}) : { hangUp: randomValue < 0.5 };
  }

  const port = await getPort({ host: "127.0.0.1" });
  let server = await startScriptedModel(handleCall, { port });
  return {
    url: server.url,
    received,
    async injectFault(fault, durationMs) {
      const faultEnded = sleep(durationMs);
      if (fault === "vanish") server.close();
      // Half of the faults affect only half of the calls, which is harder to distinguish from a bad request.
      else activeFault = { fault, faultEnded, callFraction: random() < 0.5 ? 1 : 0.5 };
      await faultEnded;
      activeFault = undefined;
      if (fault === "vanish") server = await startScriptedModel(handleCall, { port });
    },
    removeDelay() {
      delayMs = 0;
    },
    [Symbol.dispose]: () => server.close(),
  };
}
