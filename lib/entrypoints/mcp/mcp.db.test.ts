import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { issueKey, listKeys, revokeKey } from "#lib/core/auth/manage-keys";
import { decideApplicants } from "#lib/features/decisions/decide";
import { setOptOut } from "#lib/features/opt-out/opt-out";
import { db } from "#lib/platform/db/client";
import { ENGLISH, KOREAN } from "#testing/applicants";
import { createActor, createReviewFixture } from "#testing/review-fixture";
import { serveMcp } from "./serve.ts";

const MCP_URL = new URL("http://127.0.0.1/api/mcp");
const MCP_KEY = { kind: "mcp", name: "Assistant", acknowledged: true };
const fetchStatus = async (token, headers) =>
  (await serveMcp(new Request(MCP_URL, { headers: { Authorization: `Bearer ${token}`, ...headers } }))).status;

test("the endpoint returns 404 without an MCP key, and rejects other keys", async () => {
  const admin = await createActor("admin");
  const apiKey = await issueKey(admin, { kind: "api", name: "ATS", scopes: ["unmasked"] });
  await expect(issueKey(admin, { ...MCP_KEY, acknowledged: false })).rejects.toMatchObject({
    code: "mcpUnacknowledged",
  });
  expect(await fetchStatus(apiKey)).toBe(404);
  const token = await issueKey(admin, MCP_KEY);
  expect(await fetchStatus(apiKey)).toBe(401);
  expect(await fetchStatus(token, { Origin: "https://elsewhere.example" })).toBe(403);
  await revokeKey(admin, (await listKeys(admin))[0].id);
  expect(await fetchStatus(token)).toBe(404);
});

test.each(["legacy", "auto"])("the SDK's client (%s protocol) finds and reads masked text only", async (mode) => {
  const { admin, cycleId, ids, select } = await createReviewFixture([
    ENGLISH,
    KOREAN,
    { ...ENGLISH, id: "T-3" },
    { ...ENGLISH, id: "T-4", name: "Ann Other" },
  ]);
  await db.cycle.update({ where: { id: cycleId }, data: { blind: false } });
  await setOptOut(admin, { cycleId, codes: ["T-3"], optedOut: true });
  await decideApplicants(admin, {
    selection: select([ids[1]]),
    expected: 1,
    choice: "advance",
    reason: "Fits",
    override: false,
  });
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(
    new StreamableHTTPClientTransport(MCP_URL, {
      requestInit: { headers: { Authorization: `Bearer ${await issueKey(admin, MCP_KEY)}` } },
      fetch: (url, init) => serveMcp(new Request(url, init)),
    }),
  );
  expect(client.getNegotiatedProtocolVersion()).toMatch(mode === "auto" ? /^2026/ : /^2025/);
  const { tools } = await client.listTools();
  expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual([true, true, true]);
  const callTool = (name, input) => client.callTool({ name, arguments: input });
  const findApplicants = async (query) => (await callTool("find_applicants", { cycleId, ...query })).structuredContent;
  const findCodes = async (query) => (await findApplicants(query)).applicants.map(({ id }) => id);

  expect((await callTool("list_cycles", {})).structuredContent.cycles[0]).toMatchObject({ cycleId, applicants: 4 });
  expect(await findCodes({})).toEqual(["T-1", "T-2", "T-4"]);
  expect(await findCodes({ id: "T-4" })).toEqual(["T-4"]);
  for (const query of [{ role: "물류" }, { decision: "advance" }, { words: "스캐너도, 동선까지" }])
    expect(await findCodes(query)).toEqual(["T-2"]);
  for (const words of ["한가람", "nora@example.com", "0000-1234"])
    expect(await findApplicants({ words, limit: 1 })).toEqual({ applicants: [], next: null });
  // The word is masked as T-1's name, and unmasked in T-4's essay.
  expect(await findCodes({ words: "quill" })).toEqual(["T-4"]);
  const { next: cursor } = await findApplicants({ words: "scanner", limit: 1 });
  expect(await findApplicants({ words: "scanner", limit: 1, cursor })).toMatchObject({
    applicants: [{ id: "T-4" }],
    next: null,
  });

  const resultResponse = await callTool("read_result", { applicantId: ids[0] });
  expect(resultResponse.structuredContent).toMatchObject({ id: "T-1", view: "masked" });
  expect(JSON.stringify(resultResponse)).not.toMatch(/Nora|example\.com|T-[34]/);
  expect(await db.auditEvent.count({ where: { via: "mcp", action: "viewed", applicantId: ids[0] } })).toBe(1);
  const errorResponse = await callTool("read_result", { applicantId: ids[2] });
  expect(errorResponse.isError).toBe(true);
  expect(JSON.stringify(errorResponse)).not.toContain("scanner");
  await client.close();
});
