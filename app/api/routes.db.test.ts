import { globSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { issueKey } from "#lib/core/auth/manage-keys";
import { db } from "#lib/platform/db/client";
import { createReviewFixture, createScorecard, DOCUMENTS } from "#testing/review-fixture";
import { createSessionHeaders } from "#testing/session";
import { createRoute } from "../server/create-route.ts";

// next-intl requires a Next.js request context. These mocks return the message key.
vi.mock("next-intl/server", () => ({
  getTranslations: async () => (key) => key,
  getMessages: async () => ({}),
  getLocale: async () => "en",
}));

const APP_DIRECTORY = join(import.meta.dirname, "..");
const CHUNK = new Uint8Array(100_000).fill(0x20);
const { admin, cycleId, ids, recruiter } = await createReviewFixture();
const context = { params: Promise.resolve({ key: "documents", cycleId, applicantId: ids[0] }) };
const session = Object.fromEntries(await createSessionHeaders(admin.id));
const keys = {
  "api/v1/[...path]": await issueKey(admin, { kind: "api", name: "ATS", scopes: ["write"] }),
  "api/mcp": await issueKey(admin, { kind: "mcp", name: "Assistant", acknowledged: true }),
};

const routes = [];
for (const file of globSync("**/route.{ts,tsx,js}", { cwd: APP_DIRECTORY }))
  for (const [method, handler] of Object.entries(await import(join(APP_DIRECTORY, file))))
    if (/^[A-Z]+$/.test(method)) routes.push({ path: file.replace(/\/route\.\w+$/, ""), method, handler });

/** Returns a request that streams `byteCount` bytes, rounded up to a whole chunk, and a count of the bytes read. */
function createRequest({ path = "", method = "POST" }, byteCount, headers = {}) {
  const progress = { pulledBytes: 0 };
  const enqueueChunk = (controller) => {
    if (progress.pulledBytes >= byteCount) return controller.close();
    progress.pulledBytes += CHUNK.length;
    controller.enqueue(CHUNK);
  };
  const body = new ReadableStream({ pull: enqueueChunk }, { highWaterMark: 0 });
  const url = `http://127.0.0.1/${path.replace("[...path]", "cycles")}`;
  return { progress, request: new Request(url, { method, body, duplex: "half", headers }) };
}

function createHeaders({ path, method }) {
  if (!keys[path]) return { ...session, "Content-Type": method === "POST" ? "application/octet-stream" : "text/plain" };
  const accept = "application/json, text/event-stream";
  return { Authorization: `Bearer ${keys[path]}`, "Content-Type": "application/json", Accept: accept };
}

test("every route handler is created by createRoute", () => {
  expect(routes.length).toBeGreaterThan(15);
  expect(routes.filter(({ handler }) => !Number.isFinite(handler.maxBodyBytes))).toEqual([]);
});

const bodyRoutes = routes.filter(({ path, method }) => (keys[path] ? method === "POST" : method !== "GET"));

describe.each(bodyRoutes)("$method $path", (route) => {
  const { handler } = route;

  test("responds 401 to an unauthenticated request without reading its body", async () => {
    const { request, progress } = createRequest(route, 1e6, { "Content-Type": "application/octet-stream" });
    expect([(await handler(request, context)).status, progress.pulledBytes]).toEqual([401, 0]);
  });

  test("responds 413 to a Content-Length over maxBodyBytes", async () => {
    const headers = { ...createHeaders(route), "Content-Length": String(handler.maxBodyBytes * 2) };
    expect((await handler(createRequest(route, 1, headers).request, context)).status).toBe(413);
  });
});

// Excludes the table upload: streaming its 1.5 GB limit would take too long.
test.each(bodyRoutes.filter(({ handler }) => handler.maxBodyBytes < 1e8))(
  "$method $path responds 413 to a stream over maxBodyBytes, regardless of Content-Length",
  async (route) => {
    const headers = { ...createHeaders(route), "Content-Length": "2" };
    const { request } = createRequest(route, route.handler.maxBodyBytes + 1, headers);
    expect((await route.handler(request, context)).status).toBe(413);
  },
);

test.each(["arrayBuffer", "blob", "bytes", "json", "text"])(
  "request.%s() is limited, even if its error is caught",
  async (reader) => {
    const handler = createRoute((request) => request[reader]().catch(() => ({})), { maxBodyBytes: CHUNK.length });
    expect((await handler(createRequest({}, CHUNK.length + 1).request)).status).toBe(413);
  },
);

test("a body of exactly maxBodyBytes is read completely", async () => {
  const handler = createRoute(async (request) => (await request.text()).length, { maxBodyBytes: 3 * CHUNK.length });
  expect(await (await handler(createRequest({}, 3 * CHUNK.length).request)).json()).toBe(3 * CHUNK.length);
});

test("a route without maxBodyBytes cannot read a body", async () => {
  expect((await createRoute((request) => request.text())(createRequest({}, 1).request)).status).toBe(413);
});

describe("the scorecard route", () => {
  const { handler } = routes.find(({ path }) => path.endsWith("scorecard"));
  function sendCard(readerId, card) {
    const body = JSON.stringify({ ...DOCUMENTS, card, baseVersion: 0, clientTabId: "tab", sequence: 1 });
    const url = `http://127.0.0.1/scorecard?readerId=${readerId}`;
    return handler(new Request(url, { method: "PUT", headers: session, body }), context);
  }

  test("rejects a save whose readerId is not the session's user", async () => {
    expect((await sendCard(recruiter.id, createScorecard(1, "Another reader's note"))).status).toBe(401);
    expect(await db.assignment.count()).toBe(0);
  });

  test("accepts the largest valid scorecard", async () => {
    const cites = Array(50).fill({ revision: "f".repeat(64), sentence: 9999 });
    const entry = { rating: 5, note: "가".repeat(4000), cites };
    const competencies = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`c${index}`, entry]));
    expect((await sendCard(admin.id, createScorecard(4, entry.note, competencies))).status).toBe(200);
  });
});
