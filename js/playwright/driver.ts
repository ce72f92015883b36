// A Playwright frame, as the flow drives it.
import type { Frame } from '@playwright/test';
import type { Driver } from '../flow/call.js';
import { directly } from '../flow/patch.js';
import { Traffic } from '../flow/traffic.js';
import { evaluateAll } from './evaluate-all.js';
import { isRemote, takesSignal, unreported } from './internals.js';
import { locatorOf } from './links.js';
import { Marks } from './marks.js';

export function driverOf(frame: Frame): Driver {
  return {
    dialect: 'playwright',
    root: frame,
    traffic: Traffic.of(frame.page()),
    isRemote: isRemote(frame),
    url: () => frame.url(),
    evaluateAll: async (chain, inPage, argument) => evaluateAll(frame, chain, inPage, argument),
    // It is used only where the test's call is held, and like that call it runs the locator handlers.
    waitFor: (chain, state, timeout) =>
      unreported(frame, () => locatorOf(frame, chain).first().waitFor({ state, timeout })).catch(() => {}),
    listen: takesSignal(frame)
      ? (options, listener) => Marks.of(frame.page(), options)!.listen(options, listener)
      : undefined,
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
      : (timeout) =>
          unreported(frame, () => frame.page().screenshot({ caret: 'initial', scale: 'css', timeout })),
  };
}
