// Calls the API: on the server, or in the service worker of an exported copy.
import { NO_ANSWER } from './components.js';
import { isExported, rootUrl, state } from './state.js';
import { STATE_QUERIES } from './states.js';

async function startWorker() {
  const workers = navigator.serviceWorker;
  const inControl = new Promise((resolve) => workers.addEventListener('controllerchange', resolve));
  await workers.register(rootUrl('service-worker.js'), { type: 'module' });
  if (workers.controller) return;
  // A first visit and a forced reload both start outside the worker's control.
  (await workers.ready).active.postMessage('claim');
  await inControl;
}

const ready = isExported ? startWorker() : undefined;

/**
 * A request that gets no usable answer has the status 0, and an error to show like any other.
 * @param {string} route
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<{ ok: boolean, status: number, data: any }>}
 */
export async function callApi(route, body) {
  try {
    await ready;
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(rootUrl(`api/${route}?${STATE_QUERIES[state]}`), request);
    const text = await response.text();
    return { ok: response.ok, status: response.status, data: text ? JSON.parse(text) : {} };
  } catch {
    return { ok: false, status: 0, data: { error: NO_ANSWER } };
  }
}
