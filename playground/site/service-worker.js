// Stands in for the server on a static host, with the same API handlers.
import { answerApi } from './api/routes.js';
import flag from './flag.js';

const root = new URL('.', self.location.href).href;

/** Hosts let browsers cache files for minutes, and a changed flag should show at once. @param {string} address */
async function freshFlag(address) {
  const { body } = await fetch(address, { cache: 'no-cache' });
  return new Response(body, { headers: { 'content-type': 'text/javascript', 'cache-control': 'no-store' } });
}

/** In a cache, because the browser may stop this worker at any time. @type {import('./api/replies.js').Spend} */
async function spend(ticket) {
  const [spent, key] = [await caches.open('playground.spent'), `${root}spent/${ticket}`];
  if (await spent.match(key)) return false;
  await spent.put(key, new Response());
  return true;
}

self.addEventListener('install', () => self.skipWaiting());
self.addEventListener('message', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const [address] = event.request.url.split('?');
  if (address === `${root}flag.js`) event.respondWith(freshFlag(address));
  const route = address.startsWith(`${root}api/`) && address.slice(`${root}api/`.length);
  if (route && !route.endsWith('.js')) event.respondWith(answerApi(route, event.request, flag, spend));
});
