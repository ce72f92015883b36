// A Playwright frame, as the flow drives it.
import type { Frame } from '@playwright/test';
import type { Driver } from '../flow/errand.js';
import { directly } from '../flow/patch.js';
import { SCREENSHOT_MS } from '../flow/pictures.js';
import { Traffic } from '../flow/traffic.js';
import { evaluateAll } from './evaluate-all.js';
import { unreported } from './internals.js';
import { locatorOf } from './links.js';

export function driverOf(frame: Frame): Driver {
  return {
    dialect: 'playwright',
    root: frame,
    traffic: Traffic.of(frame.page()),
    url: () => frame.url(),
    evaluateAll: async (chain, inPage, argument) => evaluateAll(frame, chain, inPage, argument),
    // Playwright's own wait runs the test's locator handlers, which may be what brings the element.
    waitFor: (chain, state, timeout) =>
      unreported(frame, () => locatorOf(frame, chain).first().waitFor({ state, timeout })).catch(() => {}),
    beforeEachTry: (selectors, work) =>
      unreported(frame, async () => {
        const page = frame.page();
        const each = selectors.map((selector) =>
          locatorOf(page.mainFrame(), [{ kind: 'selector', selector }]),
        );
        const trigger = directly(() =>
          each
            .reduce((all, one) => all.or(one))
            .filter({ visible: true })
            .first(),
        );
        // In a handler, an invalid selector would fail the test's action.
        await directly(() => trigger.count()).catch(({ message }) => {
          if (/pars|selector|engine/i.test(message))
            throw new Error(`\`dismiss\` has an invalid overlay: ${message}`);
        });
        await page.addLocatorHandler(trigger, work, { noWaitAfter: true }).catch(() => {});
        return () => unreported(frame, () => page.removeLocatorHandler(trigger)).catch(() => {});
      }),
    screenshot: frame.parentFrame()
      ? undefined
      : () =>
          unreported(frame, () =>
            frame.page().screenshot({ caret: 'initial', scale: 'css', timeout: SCREENSHOT_MS }),
          ),
  };
}
