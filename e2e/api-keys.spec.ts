import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "@playwright/test";
import { issueKey } from "#lib/core/auth/manage-keys";
import { createTempDirectory } from "#testing/temp-directory";
import { expectAccessible } from "./support/accessibility.ts";
import { downloadFile } from "./support/actions.ts";
import { getButton, getLink } from "./support/locators.ts";
import { analyzeCycle, createCycle } from "./support/seed.ts";
import { openAs, signIn, testWithoutModel } from "./support/shared-server.ts";

const runCommand = promisify(execFile);
const APPLICATION = {
  id: "00412",
  name: "Nora Quill",
  role: "Logistics",
  answers: [
    { question: "Describe a problem that you solved.", text: "I am Nora Quill. I moved a scanner to the dock." },
  ],
};

const buildHeaders = (key) => ({ Authorization: `Bearer ${key}` });

interface Fixtures {
  apiKey: string;
  mcpKey: string;
  callApi(path: string, init?: RequestInit): Promise<Response>;
  callTool(name: string, input: object): Promise<{ applicants: { applicantId: string }[] }>;
}

const test = testWithoutModel.extend<Fixtures>({
  apiKey: async ({ admin }, use) =>
    use(await issueKey(admin, { kind: "api", name: "Hiring system", scopes: ["read", "write"] })),
  mcpKey: async ({ admin }, use) => use(await issueKey(admin, { kind: "mcp", name: "Assistant", acknowledged: true })),
  callApi: ({ baseURL, apiKey }, use) =>
    use((path, init) => fetch(`${baseURL}/api/v1${path}`, { ...init, headers: buildHeaders(apiKey) })),
  async callTool({ baseURL, mcpKey }, use) {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: buildHeaders(mcpKey) };
    await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", baseURL), { requestInit }));
    await use(async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent);
    await client.close();
  },
});

/** Submits the open key form, and returns the token that it shows. */
async function submitKeyForm(page) {
  await getButton(page, "Issue").click();
  const token = await page.getByRole("textbox", { name: "Key", exact: true }).inputValue();
  await getButton(page, "Close").click();
  return token;
}

async function openAuditRows(page, admin) {
  await openAs(page, admin, "/admin/audit");
  return page.getByRole("row").filter({ hasText: "Ada Admin" });
}

test("an API key is shown once, and opens the API where a session does not", async ({ page, request, admin }) => {
  await openAs(page, admin, "/admin/keys");
  expect((await page.request.get("/api/v1/cycles")).status()).toBe(401);
  await expect(page.getByText("No keys yet")).toBeVisible();
  await getButton(page, "Issue API key").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Hiring system");
  await page.getByLabel("Write").check();
  await expectAccessible(page);
  const key = await submitKeyForm(page);
  await expect(await request.post("/api/v1/cycles", { headers: buildHeaders(key), data: { name: "New" } })).toBeOK();
  await page.reload();
  await expect(page.getByText("Active", { exact: true })).toHaveCount(1);
  expect(await page.content()).not.toContain(key);
});

test("MCP is off until an admin acknowledges and issues its key", async ({ page, request, admin, apiKey: _apiKey }) => {
  expect((await request.post("/api/mcp")).status()).toBe(404);
  await openAs(page, admin, "/admin/keys");
  await getButton(page, "Issue MCP key").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Assistant");
  await getButton(page, "Issue").click();
  await expect(page.getByText("Confirm that essays will reach this client.")).toBeVisible();
  await page.getByLabel("I understand").check();
  const headers = { ...buildHeaders(await submitKeyForm(page)), Accept: "application/json, text/event-stream" };
  await expect(
    await request.post("/api/mcp", { headers, data: { jsonrpc: "2.0", id: 1, method: "tools/list" } }),
  ).toBeOK();
  await page.reload();
  await expect(page.getByText("Active", { exact: true })).toHaveCount(2);
  await expectAccessible(page);
});

test("every tab opens for a cycle with no applicants", async ({ page, admin, callApi }) => {
  const { cycleId } = await (await callApi("/cycles", { method: "POST", body: '{"name": "Empty"}' })).json();
  await signIn(page, admin);
  for (const tab of ["", "/progress", "/talent", "/impact", "/data"]) {
    await page.goto(`/cycles/${cycleId}${tab}`, { waitUntil: "networkidle" });
    await expect(page.getByRole("heading", { name: "Empty", level: 1 })).toBeVisible();
    await expect(page.getByText("Something went wrong")).toBeHidden();
  }
});

test("the API rejects a 33 MB body", async ({ callApi }) => {
  const cycle = await createCycle([APPLICATION]);
  const response = await callApi(`${cycle.path}/applicants`, { method: "POST", body: " ".repeat(33e6) });
  expect((await response.json()).error.code).toBe("bodyTooLarge");
});

test("every command in docs/api.md runs, and is audited", async ({ page, admin, baseURL, apiKey, mcpKey }) => {
  using directory = createTempDirectory();
  const blocks = [...readFileSync("docs/api.md", "utf8").matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);
  const { stdout } = await runCommand("bash", ["-euo", "pipefail", "-c", blocks.join("\n")], {
    cwd: directory.path,
    env: { ...process.env, MITJUL: baseURL, KEY: apiKey, MCP_KEY: mcpKey, no_proxy: "127.0.0.1" },
  });
  for (const expected of ['"added":2', '"cites"', '"decisions":[]', '"name":"Spring intake"'])
    expect(stdout).toContain(expected);
  const pagedResult = JSON.parse(readFileSync(`${directory.path}/results.jsonl`, "utf8"));
  expect(pagedResult.answers[0].text).toContain("I am ●●●●●●●●●●.");
  expect(readdirSync(`${directory.path}/results`)).toEqual(["00412.json"]);
  expect(JSON.parse(readFileSync(`${directory.path}/results/00412.json`, "utf8"))).toEqual(pagedResult);

  const apiRows = (await openAuditRows(page, admin)).filter({ hasText: "API" });
  await expect(apiRows.filter({ hasText: "2 added" })).toHaveCount(1);
  await expect(apiRows.filter({ hasText: /Masked/ })).toHaveCount(1);
});

test("the results ZIP from the page is unmasked", async ({ page, admin }) => {
  const cycle = await analyzeCycle(admin, await createCycle([APPLICATION]));
  await openAs(page, admin, `${cycle.path}/progress`);
  await getButton(page, "Export").click();
  const { stdout } = await runCommand("unzip", ["-p", await downloadFile(getLink(page, /Results ZIP/)), "00412.json"]);
  expect(JSON.parse(stdout).answers[0].text).toContain("I am Nora Quill.");
});

test("MCP searches the masked view, and returns the API's result", async ({ page, admin, callApi, callTool }) => {
  const { id: cycleId } = await analyzeCycle(admin, await createCycle([APPLICATION]));
  expect((await callTool("find_applicants", { cycleId, words: "quill" })).applicants).toEqual([]);
  const [{ applicantId }] = (await callTool("find_applicants", { cycleId, words: "scanner" })).applicants;
  const { results } = await (await callApi(`/cycles/${cycleId}/results`)).json();
  expect(await callTool("read_result", { applicantId })).toEqual(results[0]);
  const rows = await openAuditRows(page, admin);
  await expect(rows.filter({ hasText: "MCP" }).filter({ hasText: "00412" })).toHaveCount(1);
});

test("a revoked key stops working", async ({ page, admin, callApi, callTool }) => {
  await openAs(page, admin, "/admin/keys");
  for (const name of ["Hiring system", "Assistant"]) {
    await getButton(page, `Revoke ${name}`).click();
    await getButton(page.getByRole("dialog"), "Revoke").click();
    await expect(page.getByRole("row", { name })).toContainText("Revoked");
  }
  expect((await callApi("/cycles")).status).toBe(401);
  await expect(callTool("list_cycles", {})).rejects.toThrow();
  await expect((await openAuditRows(page, admin)).filter({ hasText: /(Hiring system|Assistant)Revoked/ })).toHaveCount(
    2,
  );
});
