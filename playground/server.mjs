// Serves the playground on loopback, and holds its shared flag.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { flagModule, siteFiles } from './site-files.mjs';
import { refuse } from './site/api/replies.js';
import { answerApi } from './site/api/routes.js';
import { STATES, isState } from './site/shell/states.js';

/** @typedef {import('./site/shell/states.js').State} State */

export const HOST = '127.0.0.1';
const MAX_BODY_BYTES = 64 * 1024;
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.csv': 'text/csv',
};

/** @param {string} name @param {string} content @param {number} [status] */
function fileResponse(name, content, status = 200) {
  const type = TYPES[extname(name)] ?? 'text/plain';
  return new Response(content, { status, headers: { 'content-type': `${type}; charset=utf-8` } });
}

/** @param {Map<string, string>} files @param {URL} url */
function answerFile(files, url) {
  const path = url.pathname.slice(1);
  const name = url.pathname.endsWith('/') ? `${path}index.html` : path;
  if (files.has(name)) return fileResponse(name, files.get(name));
  if (!files.has(`${path}/index.html`)) return fileResponse('404.html', files.get('404.html'), 404);
  return new Response(null, { status: 302, headers: { location: `/${path}/${url.search}` } });
}

/** @param {import('node:http').IncomingMessage} incoming @returns {Promise<Request | Response>} */
async function readRequest(incoming) {
  const chunks = [];
  let size = 0;
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) return refuse(413, `Send at most ${MAX_BODY_BYTES} bytes`);
  const { method, headers, url } = incoming;
  return new Request(`http://${HOST}${url}`, {
    method,
    headers,
    body: size > 0 ? Buffer.concat(chunks) : null,
  });
}

/**
 * Starts the playground. Its pages are at `${url}/checkout/` and so on.
 * @param {{ port?: number, state?: State }} [options] Without a port it takes a free one.
 * @returns {Promise<{ url: string, setState: (state: State) => void, close: () => Promise<void> }>}
 */
export async function startPlayground({ port = 0, state = 'off' } = {}) {
  const files = siteFiles('server', '/');
  /** @type {State} */
  let flag;
  const spent = new Set();
  /** @type {import('./site/api/replies.js').Spend} */
  const spend = (ticket) => !spent.has(ticket) && Boolean(spent.add(ticket));

  /** @param {string} next */
  function setState(next) {
    if (!isState(next)) throw new RangeError(`"${next}" is no state. Use one of: ${STATES.join(', ')}`);
    flag = next;
    files.set('flag.js', flagModule(next));
  }

  /** @param {Request} request */
  async function answer(request) {
    const url = new URL(request.url);
    if (url.pathname === '/flag') {
      // PUT, because a page on another site cannot send one without asking first.
      if (request.method === 'PUT') setState((await request.text()).trim());
      return Response.json({ state: flag });
    }
    const isApiCall = url.pathname.startsWith('/api/') && !files.has(url.pathname.slice(1));
    return isApiCall
      ? answerApi(url.pathname.slice('/api/'.length), request, flag, spend)
      : answerFile(files, url);
  }

  setState(state);
  const server = createServer(async (incoming, outgoing) => {
    const response = await readRequest(incoming)
      .then((request) => (request instanceof Response ? request : answer(request)))
      .catch((error) => refuse(400, error.message));
    outgoing.writeHead(response.status, {
      'cache-control': 'no-store',
      ...Object.fromEntries(response.headers),
    });
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(port, HOST), 'listening');

  async function close() {
    server.close().closeAllConnections();
    await once(server, 'close');
  }
  return { url: `http://${HOST}:${server.address().port}`, setState, close };
}
