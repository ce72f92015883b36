// Chooses the adapter for a page or a frame.
import type { Adapter } from '../flow/adapter.js';
import { playwright } from '../playwright/adapter.js';
import { puppeteer } from '../puppeteer/adapter.js';

const ADAPTERS: Adapter[] = [playwright, puppeteer];

export function adapterFor(target: unknown): Adapter {
  const adapter = ADAPTERS.find((candidate) => candidate.owns(Object(target)));
  if (!adapter)
    throw new TypeError('self-heal: the first argument must be a Playwright or Puppeteer page or frame');
  return adapter;
}
