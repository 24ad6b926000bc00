import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

/** Starts a loopback server that records webhook requests. Assign `respond` to change its response. */
export async function startWebhookReceiver(respond = (response) => response.writeHead(204).end()) {
  const server = createServer(async (request, response) => {
    receiver.requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    receiver.respond(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    requests: [],
    respond,
    /** Returns the payloads. Throws if a signature does not match `secret`. */
    verifyPayloads: (secret) => receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers)),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
  return receiver;
}
