// The worker thread that fuzzes one parser. It posts each input first, so that a timeout can be attributed.
import { parentPort, workerData } from "node:worker_threads";
import { cleanCell } from "#lib/core/intake/clean-cell";
import { LIMITS } from "#lib/core/intake/limits";
import { createSeededRandom } from "#testing/seeded-random";
import { PARSERS } from "./parsers.ts";
import { PIECES } from "./pieces.ts";

export interface ParserMetrics {
  inputs: number;
  /** The slowest pattern, at the maximum answer length. */
  slowest: { input: string; ms: number };
  faults: string[];
}
export type WorkerMessage = string | ParserMetrics;

type RepeatPattern = [opening: string, unit: string, close: string];

const RANDOM_INPUT_COUNT = 2000;
const RANDOM_PATTERN_COUNT = 200;
const INPUT_LENGTH = 8000;
/** Four times the text takes four times as long if the work is linear, and sixteen if it is quadratic. */
const MAX_GROWTH_FACTOR = 9;
const NOISE_MS = 10;
const SLOWEST_PATTERN_COUNT = 3;

const random = createSeededRandom(workerData.seed);
const pickPiece = (): string => PIECES[Math.floor(random() * PIECES.length)] as string;
const createRandomText = (maxPieceCount: number): string =>
  Array.from({ length: Math.ceil(random() * maxPieceCount) }, pickPiece).join("");
const faults = new Map<string, string>();
let inputs = 0;

/** Returns this thread's CPU time in milliseconds, which is insensitive to machine load. */
async function measureParser(rawText: string, label: string): Promise<number> {
  parentPort?.postMessage(label);
  inputs++;
  const [text, before] = [cleanCell(rawText), process.threadCpuUsage()];
  try {
    await PARSERS[workerData.name]?.(text, rawText);
  } catch (error) {
    const fault = String(Object(error).message).split("\n")[0]?.slice(0, 80) ?? "";
    if (label.length < (faults.get(fault)?.length ?? Infinity)) faults.set(fault, label);
  }
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}

// Some parsers' cost depends on the number of distinct words.
const createEnglishWord = (index: number): string =>
  String.fromCharCode(...[1, 26, 26 ** 2, 26 ** 3].map((divisor) => 0x61 + (Math.floor(index / divisor) % 26)));
const createKoreanWord = (index: number): string =>
  String.fromCharCode(0xac00 + (index % 1000), 0xb098 + Math.floor(index / 1000));

function measurePattern([prefix, unit, suffix]: RepeatPattern, length: number): Promise<number> {
  const repeatCount = Math.floor((length - prefix.length - suffix.length) / unit.length);
  const units = Array.from({ length: repeatCount }, (_, index) =>
    unit.replace("WORD", createEnglishWord(index)).replace("낱말", createKoreanWord(index)),
  );
  return measureParser(prefix + units.join("") + suffix, JSON.stringify([prefix, unit, suffix]));
}

for (const rawText of Array.from({ length: RANDOM_INPUT_COUNT }, () => createRandomText(40)))
  await measureParser(rawText, JSON.stringify(rawText));

const patterns = [
  ...PIECES.flatMap((unit): RepeatPattern[] => [
    ["a", unit, "a"],
    ["가", unit, "가"],
    [`a\n${unit}`, " ", "|"],
    [`a\n${unit.trim()}`, "\t", "|"],
  ]),
  ...["did not WORD ", "at AWORD, ", "안 낱말 ", "낱말전자에서 "].map((unit): RepeatPattern => ["", unit, ""]),
  ...Array.from(
    { length: RANDOM_PATTERN_COUNT },
    (): RepeatPattern => [createRandomText(2), createRandomText(3), createRandomText(2)],
  ),
];
const timings: { pattern: RepeatPattern; ms: number }[] = [];
for (const pattern of patterns) {
  const ms = await measurePattern(pattern, INPUT_LENGTH);
  timings.push({ pattern, ms });
  if (ms < NOISE_MS || ms < MAX_GROWTH_FACTOR * (await measurePattern(pattern, INPUT_LENGTH / 4))) continue;
  // Confirms at a greater length, because a garbage collection can distort one measurement.
  if ((await measurePattern(pattern, INPUT_LENGTH * 4)) > MAX_GROWTH_FACTOR * ms)
    faults.set(JSON.stringify(pattern), "super-linear");
}

let slowest = { input: "", ms: 0 };
for (const { pattern } of timings.sort((a, b) => b.ms - a.ms).slice(0, SLOWEST_PATTERN_COUNT)) {
  const ms = Math.round(await measurePattern(pattern, LIMITS.answerCharacters));
  if (ms > slowest.ms) slowest = { input: JSON.stringify(pattern), ms };
}
parentPort?.postMessage({
  inputs,
  slowest,
  faults: Array.from(faults, (fault) => fault.join(": ")),
} satisfies WorkerMessage);
