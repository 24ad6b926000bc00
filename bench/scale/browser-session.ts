import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** Actions are called by export name, so this type makes tsc report a renamed one. */
export type ActionName = keyof (typeof import("../../app/actions/account.ts") &
  typeof import("../../app/actions/cvs.ts") &
  typeof import("../../app/actions/cycles.ts") &
  typeof import("../../app/actions/erasure.ts") &
  typeof import("../../app/actions/imports.ts") &
  typeof import("../../app/actions/keys.ts") &
  typeof import("../../app/actions/quality.ts") &
  typeof import("../../app/actions/review.ts") &
  typeof import("../../app/actions/screening.ts"));

/** What Next.js streams, with status 200, when a page fails after its first bytes. */
const FAILED_PAGE = /\$RX\(|data-dgst/;

/** An HTTP client with one user's cookies, which sends the same requests as the app's pages. */
export class BrowserSession {
  readonly #origin: string;
  readonly #cookies = new Map<string, string>();

  constructor(origin: string) {
    this.#origin = origin;
  }

  async send(path: string, init: RequestInit = {}): Promise<Response> {
    const cookie = [...this.#cookies.values()].join("; ");
    const response = await fetch(this.#origin + path, {
      ...init,
      headers: { cookie, origin: this.#origin, "accept-language": "ko", ...init.headers },
      redirect: "manual",
    });
    for (const line of response.headers.getSetCookie())
      this.#cookies.set(line.replace(/=.*/, ""), line.replace(/;.*/, ""));
    if (!response.ok && !response.headers.has("x-action-redirect"))
      throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response;
  }

  async loadPage(path: string): Promise<void> {
    if (FAILED_PAGE.test(await (await this.send(path)).text())) throw new Error(`${path} failed`);
  }

  async upload<T>(path: string, body: BodyInit): Promise<T> {
    const headers = { "content-type": "application/octet-stream" };
    return (await this.send(path, { method: "POST", headers, body })).json();
  }

  /** Calls a server action from the page at `path`. Returns its data, or the path that it redirects to. */
  async callAction<T>(path: string, name: ActionName, input: unknown): Promise<T> {
    const { node } = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8"));
    const actionId = Object.keys(node).find((id) => node[id].exportedName === name);
    assert(actionId, `No server action is exported as ${name}.`);
    const headers = { "next-action": actionId };
    const response = await this.send(path, { method: "POST", headers, body: JSON.stringify([input]) });
    const text = await response.text();
    const redirect = response.headers.get("x-action-redirect");
    if (redirect) return redirect.split(";")[0] as T;
    const resultJson = text.match(/^1:(\{.*)$/m)?.[1];
    assert(resultJson, `The response of ${name} has no result row.`);
    const { data, ...problems } = JSON.parse(resultJson);
    if (Object.keys(problems).length) throw new Error(`${name}: ${JSON.stringify(problems)}`);
    return data;
  }

  async acceptInvitation(link: string, name: string, email: string): Promise<this> {
    const { pathname, search, searchParams } = new URL(link);
    const account = { token: searchParams.get("token"), name, email, password: "a long password" };
    await this.callAction(pathname + search, "acceptLinkAction", account);
    return this;
  }
}
