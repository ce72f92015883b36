// A Playwright frame, as the flow drives it.
import type { Frame } from '@playwright/test';
import type { Driver } from '../flow/errand.js';
import { Traffic } from '../flow/traffic.js';
import { unreported } from './internals.js';
import { locatorOf } from './links.js';

export function driverOf(frame: Frame): Driver {
  return {
    dialect: 'playwright',
    root: frame,
    traffic: Traffic.of(frame.page()),
    url: () => frame.url(),
    evaluateAll: async (chain, inPage, argument) =>
      unreported(frame, () => locatorOf(frame, chain).evaluateAll(inPage, argument)),
    // Playwright's own wait runs the test's locator handlers, which may be what brings the element.
    waitFor: (chain, state, timeout) =>
      unreported(frame, () => locatorOf(frame, chain).first().waitFor({ state, timeout })).catch(() => {}),
  };
}
