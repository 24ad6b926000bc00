import { basename } from "node:path";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import yauzl from "yauzl";
import { listParts } from "#engines/result/part";
import { startVllmProxy } from "#testing/vllm/proxy";
import { createFirstAdmin, importTable } from "../support/actions.ts";
import { test } from "../support/isolated-server.ts";
import { getButton, getHighlights, getTab } from "../support/locators.ts";

const REASONING_TOKENS = 1500;
const IMPORT_TIMEOUT_MS = 10 * 60_000;
const SAMPLES = ["public/samples/invented-english.csv", "public/samples/invented-korean.csv"];
const tables = JSON.parse(process.env.VLLM_TABLES ?? "[]");

async function readResults(response) {
  const zip = await yauzl.fromBufferPromise(await response.body());
  return Array.fromAsync(zip.eachEntry(), async (entry) => json(await zip.openReadStreamPromise(entry)));
}

for (const table of tables.length ? tables : SAMPLES)
  test(`${table} goes from upload to the reading screen with no failed part`, async ({ page, startServer }) => {
    using proxy = await startVllmProxy(REASONING_TOKENS);
    await createFirstAdmin(page, (await startServer({ LLM_BASE_URL: proxy.url })).setupLink);
    await importTable(page, table);
    // A large table takes minutes to import.
    await getButton(page, "Start analysis").click({ timeout: IMPORT_TIMEOUT_MS });
    const apiUrl = new URL(`/api/cycles/${page.url().match(/cycles\/([\w-]+)/)[1]}`, page.url());
    const fetchProgress = async () => (await page.request.get(`${apiUrl}/progress`)).json();
    await expect.poll(() => proxy.calls.length, { timeout: 120_000 }).toBeGreaterThan(0);
    const { total } = (await fetchProgress()).run;
    await expect.poll(async () => (await fetchProgress()).run, { timeout: 0 }).toBeUndefined();

    const results = await readResults(await page.request.get(`${apiUrl}/export?table=results&format=zip`));
    const parts = Map.groupBy(results.flatMap(listParts), (part) => part.fallbackReason ?? part.status);
    const partCounts = Object.fromEntries(parts.entries().map(([state, { length }]) => [state, length]));
    const cutOffCount = proxy.calls.filter(({ isCutOff }) => isCutOff).length;
    console.log(basename(table), { applicantCount: total, callCount: proxy.calls.length, cutOffCount, partCounts });
    expect(results).toHaveLength(total);
    // The checks may reject a scripted draft, which causes an extract. The client must cause none.
    expect(["failed", "budget", "too-long", "no-model"].filter((state) => parts.has(state))).toEqual([]);
    expect(proxy.rejectedStages).toEqual([]);

    await page.reload();
    await page.getByRole("table").locator("a[href*='/applicants/']").first().click();
    await getTab(page, "Evidence").click();
    const quote = page.getByRole("tabpanel").locator("q").first();
    await quote.click();
    await expect(getHighlights(page)).toHaveText(await quote.textContent());
  });
