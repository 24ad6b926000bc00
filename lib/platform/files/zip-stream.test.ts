import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { fromBuffer } from "yauzl";
import { createZipStream } from "./zip-stream.ts";

async function* generateFiles(count, consumed = {}) {
  for (consumed.count = 0; consumed.count < count; consumed.count++)
    yield [`지원-${consumed.count}.json`, String(consumed.count)];
}

test("a ZIP holds more than 65,535 files", { timeout: 300_000 }, async () => {
  const zip = await promisify(fromBuffer)(await buffer(createZipStream(generateFiles(66_000))));
  const entries = [];
  await new Promise((resolve) => zip.on("entry", (entry) => entries.push(entry)).on("end", resolve));
  expect(entries.map(({ fileName }) => fileName)).toEqual(Array.from({ length: 66_000 }, (_, n) => `지원-${n}.json`));
  const content = await promisify(zip.openReadStream.bind(zip))(entries.at(-1));
  expect(String(await buffer(content))).toBe("65999");
});

test("backpressure stops the consumption of input files", async () => {
  const consumed = {};
  const zip = createZipStream(generateFiles(20_000, consumed));
  while (!zip.writableNeedDrain) await sleep(10);
  const countWhenFull = consumed.count;
  await sleep(200);
  expect(consumed.count).toBeLessThanOrEqual(countWhenFull + 2);
  expect(countWhenFull).toBeLessThan(20_000);
});

test("an input error destroys the stream instead of truncating the archive", async () => {
  async function* generateFailingFiles() {
    yield* generateFiles(3);
    throw new Error("database gone");
  }
  await expect(buffer(createZipStream(generateFailingFiles()))).rejects.toThrow("database gone");
});

test("files that were read are not kept in memory", async () => {
  setFlagsFromString("--expose-gc");
  async function measureRetainedBytes() {
    runInNewContext("gc")();
    await sleep(50);
    runInNewContext("gc")();
    return process.memoryUsage().arrayBuffers;
  }
  let growthBytes = Infinity;
  async function* generateFortyMegabytes() {
    const before = await measureRetainedBytes();
    for (let count = 0; count < 2000; count++) yield [`${count}.json`, "a".repeat(20_000)];
    growthBytes = (await measureRetainedBytes()) - before;
  }
  await createZipStream(generateFortyMegabytes()).forEach(() => {});
  expect(growthBytes).toBeLessThan(10e6);
});
