// A server on the loopback address, for the stand-ins of web APIs and for test pages.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

/**
 * @typedef {{ method: string, url: URL, headers: import('node:http').IncomingHttpHeaders, body: any }} Request
 * @typedef {{ status?: number, headers?: Record<string, string>, body?: unknown, hangUp?: boolean }} Response
 */

/**
 * Serves `respond` on a free port. A body that is a string or a buffer is sent as it is.
 * @param {(request: Request) => Response | Promise<Response>} respond
 * @param {{ key: Buffer, cert: Buffer }} [tls] Makes it HTTPS.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serveJson(respond, tls) {
  const server = (tls ? https : http).createServer({ ...tls }, async (incoming, outgoing) => {
    const sent = await text(incoming);
    const { status, headers, body, hangUp } = await respond({
      method: incoming.method,
      url: new URL(incoming.url, url),
      headers: incoming.headers,
      body: sent ? JSON.parse(sent) : undefined,
    });
    if (hangUp) return void outgoing.destroy();
    outgoing.writeHead(status ?? 200, { 'content-type': 'application/json', ...headers });
    outgoing.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { url, close };
}
