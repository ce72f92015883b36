// A Playwright frame, as the flow drives it.
import type { ElementHandle, Frame } from '@playwright/test';
import type { Driver } from '../flow/call.js';
import { directly } from '../flow/patch.js';
import { isOnAHandle } from '../flow/probe.js';
import { currentScope } from '../flow/scope.js';
import { Traffic } from '../flow/traffic.js';
import type { Link } from '../generated/messages.js';
import { evaluateAll } from './evaluate-all.js';
import { holdCalls, isRemote, selectorOf, takesSignal, unreported } from './internals.js';
import { locatorOf } from './links.js';
import { Marks } from './marks.js';

/** What follows a chain's `handle` link, as the handle's methods take it. */
export function selectorInHandle(frame: Frame, chain: Link[]): string {
  return chain.length > 1 ? selectorOf(locatorOf(frame, chain.slice(1)))! : ':scope';
}

export function driverOf(frame: Frame, handle?: ElementHandle): Driver {
  return {
    dialect: 'playwright',
    root: frame,
    handle,
    traffic: Traffic.of(frame.page()),
    isRemote: isRemote(frame),
    holdsCalls: takesSignal(frame) && holdCalls(frame, () => currentScope()?.backlog.beforeCall()),
    url: () => frame.url(),
    async evaluateAll(chain, inPage, argument) {
      if (!handle || !isOnAHandle(chain)) return evaluateAll(frame, chain, inPage, argument);
      const selector = selectorInHandle(frame, chain);
      return unreported(frame, () => directly(() => handle.$$eval(selector, inPage, argument)));
    },
    // It is used only where the test's call is held, and like that call it runs the locator handlers.
    waitFor: (chain, state, timeout) =>
      unreported(frame, async () => {
        if (!handle) return locatorOf(frame, chain).first().waitFor({ state, timeout });
        const selector = selectorInHandle(frame, chain);
        await (await directly(() => handle.waitForSelector(selector, { state, timeout }))).dispose();
      }).catch(() => {}),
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
