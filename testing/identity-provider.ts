import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const CLIENT = { client_id: "mitjul", client_secret: "a secret+with/odd=signs%" };
const LOGIN_PAGE = `<!doctype html><title>Company sign-in</title>
  <form method="post"><label>Account <input name="account"></label><button>Continue</button></form>`;

/** Starts an OpenID provider on loopback. `accounts` maps each subject to its claims; any other name is denied. */
export async function startIdentityProvider(appUrl, accounts, configuration = {}) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const issuer = `http://127.0.0.1:${port}`;
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${appUrl}/api/auth/callback/oidc`] }],
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    ...configuration,
  });

  async function handleLogin(request, response) {
    if (request.method === "GET") return response.writeHead(200, { "Content-Type": "text/html" }).end(LOGIN_PAGE);
    const accountId = new URLSearchParams(await text(request)).get("account");
    if (!accounts[accountId]) return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid email");
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  }
  const handleRequest = provider.callback();
  server.on("request", (request, response) =>
    (request.url.startsWith("/interaction/") ? handleLogin : handleRequest)(request, response),
  );

  return {
    provider,
    env: { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: CLIENT.client_id, OIDC_CLIENT_SECRET: CLIENT.client_secret },
    /** Refuses connections until the returned value is disposed. */
    startOutage() {
      server.close().closeAllConnections();
      return { [Symbol.asyncDispose]: () => once(server.listen(port, "127.0.0.1"), "listening") };
    },
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
