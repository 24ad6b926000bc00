// A child process that runs the scripted model with fixed slots. An IPC message may toggle the delay, and returns `Usage`.
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { startScriptedModel } from "#testing/scripted-model";

/** `busy` is milliseconds, each weighted by the share of slots in use. */
export interface UsageSample {
  at: number;
  busy: number;
}

export interface Usage {
  now: UsageSample;
  first?: UsageSample;
  filled?: UsageSample;
  calls: number;
  delayMs: number;
}

const SLOT_COUNT = 256;
const MS_PER_PROMPT_TOKEN = 0.1;
const MS_PER_OUTPUT_TOKEN = 8;

const slots = new PQueue({ concurrency: SLOT_COUNT });
const usage: Usage = { now: { at: 0, busy: 0 }, calls: 0, delayMs: 0 };
let [busySlotCount, delayed] = [0, true];

function updateSlotUsage(delta: number): void {
  const at = performance.now();
  usage.now = { at, busy: usage.now.busy + ((at - usage.now.at) * busySlotCount) / SLOT_COUNT };
  busySlotCount += delta;
  if (busySlotCount) usage.first ??= usage.now;
  if (busySlotCount === SLOT_COUNT) usage.filled ??= usage.now;
}

const model = await startScriptedModel(async (call, reply): Promise<undefined> => {
  model.calls.length = 0;
  if (call.stage === "probe") return;
  usage.calls++;
  if (!delayed) return;
  // Uses the token counts that the scripted model reports.
  const ms = call.prompt.length * MS_PER_PROMPT_TOKEN + (JSON.stringify(reply).length / 3) * MS_PER_OUTPUT_TOKEN;
  usage.delayMs += ms;
  await slots.add(async () => {
    updateSlotUsage(1);
    await sleep(ms);
    updateSlotUsage(-1);
  });
});

process.on("disconnect", () => process.exit());
process.on("message", (message: { delayed?: boolean }) => {
  delayed = message.delayed ?? delayed;
  updateSlotUsage(0);
  process.send?.(usage);
});
process.send?.(model.url);
