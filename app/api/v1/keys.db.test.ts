import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { MAX_REQUESTS_PER_MINUTE } from "#lib/core/auth/authenticate";
import { issueKey, listKeys, revokeKey } from "#lib/core/auth/manage-keys";
import { ROUTES } from "#lib/entrypoints/api/routes";
import { db } from "#lib/platform/db/client";
import { createApiClient, createClientWithScopes } from "#testing/api-client";
import { ENGLISH } from "#testing/applicants";
import { createActor } from "#testing/review-fixture";

test("only an admin manages keys, and no token is stored", async () => {
  const [admin, recruiter] = [await createActor("admin"), await createActor("recruiter", ["A"])];
  const key = { kind: "api", name: "ATS", scopes: ["read"] };
  for (const operation of [
    () => issueKey(recruiter, key),
    () => listKeys(recruiter),
    () => revokeKey(recruiter, randomUUID()),
  ])
    await expect(operation()).rejects.toMatchObject({ code: "forbidden" });
  await expect(issueKey(admin, { ...key, scopes: [] })).rejects.toMatchObject({ code: "scopeNeeded" });
  const token = await issueKey(admin, key);
  expect(JSON.stringify(await db.apiKey.findMany())).not.toContain(token.slice(7));
});

test("responds 401 to a revoked key, an MCP key, or a key whose issuer is not an active admin", async () => {
  const admin = await createActor("admin");
  const callApi = await createClientWithScopes(admin, "read");
  for (const [data, status] of [
    [{ active: false }, 401],
    [{ active: true, role: "recruiter" }, 401],
    [{ role: "admin" }, 200],
  ]) {
    await db.user.update({ where: { id: admin.id }, data });
    expect((await callApi("/cycles")).status).toBe(status);
    expect((await listKeys(admin))[0].state).toBe(status === 200 ? "active" : "stopped");
  }
  await revokeKey(admin, (await listKeys(admin))[0].id);
  expect((await callApi("/cycles")).error.code).toBe("badKey");
  const mcp = createApiClient(await issueKey(admin, { kind: "mcp", name: "Assistant", acknowledged: true }));
  expect((await mcp("/cycles")).status).toBe(401);
});

test("each route responds 403 to a key without its documented scope", async () => {
  const admin = await createActor("admin");
  const clientWithoutScope = {
    write: await createClientWithScopes(admin, "read", "unmasked"),
    read: await createClientWithScopes(admin, "write"),
  };
  const bodies = { createCycle: { name: "No" }, addApplicants: { applicants: [ENGLISH] }, startRun: {} };
  for (const { name, path, scope } of ROUTES.filter(({ scope }) => scope !== "any"))
    expect((await clientWithoutScope[scope](path.replace(/\{\w+\}/, randomUUID()), bodies[name])).status, name).toBe(
      403,
    );
});

test("a key over its rate limit gets 429 with Retry-After, and other keys are unaffected", async () => {
  const admin = await createActor("admin");
  const callApi = await createClientWithScopes(admin, "read");
  await callApi("/cycles");
  await db.throttle.updateMany({ data: { attempts: MAX_REQUESTS_PER_MINUTE - 1 } });
  const replies = await Promise.all([callApi("/cycles"), callApi("/cycles"), callApi("/cycles")]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 429, 429]);
  expect(replies.find(({ status }) => status === 429).headers.get("retry-after")).toMatch(/^[1-9]\d?$/);
  expect((await (await createClientWithScopes(admin, "read"))("/cycles")).status).toBe(200);
  await db.throttle.updateMany({ data: { resetsAt: new Date(0) } });
  expect((await callApi("/cycles")).status).toBe(200);
});
