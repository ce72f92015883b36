// Reaches Playwright's classes from the objects that a test has, since the library exports none of them.
import type { Browser, BrowserContext, BrowserType, Frame, Page } from '@playwright/test';
import type { Adapter } from '../flow/adapter.js';
import { directly, patch, stepAside } from '../flow/patch.js';
import { currentScope } from '../flow/scope.js';
import { Traffic } from '../flow/traffic.js';
import { healAssertions } from './assertions.js';
import { attachedPages, healLocators, healSelectorCalls, secretLocators, watchEvaluations } from './calls.js';
import { driverOf } from './driver.js';
import { takesSignal } from './internals.js';
import { locatorOf } from './links.js';
import { Marks } from './marks.js';
import { EVALUATING_METHODS, FRAME_METHODS, LOCATOR_METHODS } from './methods.js';
import { frameOf, traceMakers } from './traces.js';
import { noteInput } from './input.js';

const { getPrototypeOf } = Object;
const adopted = new WeakSet<object>();

function isNew(object: object): boolean {
  return !adopted.has(object) && !!adopted.add(object);
}

export function adoptPage(page: Page): void {
  Traffic.of(page);
  const scope = currentScope();
  if (scope?.host.healsEveryPage && takesSignal(page.mainFrame())) Marks.of(page, scope.agentOptions);
  if (!isNew(getPrototypeOf(page))) return;
  const [locator, frameLocator] = directly(() =>
    [page.locator('*'), page.frameLocator('*')].map(getPrototypeOf),
  );
  for (const root of [page, page.mainFrame()].map(getPrototypeOf)) {
    traceMakers(root, true);
    healSelectorCalls(root);
    watchEvaluations(root);
  }
  [locator, frameLocator].forEach((prototype) => traceMakers(prototype, false));
  healLocators(locator);
  healAssertions(locator);
  for (const name of Object.keys(LOCATOR_METHODS)) stepAside(locator, name);
  for (const name of [...Object.keys(FRAME_METHODS), ...EVALUATING_METHODS])
    stepAside(getPrototypeOf(page.mainFrame()), name);
  noteInput(getPrototypeOf(page.keyboard));
}

function adoptContext(context: BrowserContext): void {
  if (!isNew(context)) return;
  context.pages().forEach(adoptPage);
  context.on('page', adoptPage);
  patch(getPrototypeOf(context), 'close', async (self, args, call) => {
    const scope = currentScope();
    const madeUp = scope?.delays.makeUp(scope.options.limits.answer);
    if (madeUp) await madeUp;
    return await call(self, args);
  });
}

function adoptResults(prototype: object, names: string[], adopt: (made: any) => void): void {
  for (const name of names) {
    patch(prototype, name, async (self, args, call) => {
      const made = await call(self, args);
      adopt(made);
      return made;
    });
  }
}

export function adoptBrowser(browser: Browser): void {
  browser.contexts().forEach(adoptContext);
  adoptResults(getPrototypeOf(browser), ['newContext', '_newContextForReuse'], adoptContext);
  adoptResults(getPrototypeOf(browser), ['newPage'], (page: Page) => adoptContext(page.context()));
}

/** Adopts every browser and context that this copy of Playwright starts from now on. */
export function adoptLaunches(browserType: BrowserType): void {
  adoptResults(getPrototypeOf(browserType), ['launch', 'connect', 'connectOverCDP'], adoptBrowser);
  adoptResults(getPrototypeOf(browserType), ['launchPersistentContext'], adoptContext);
}

function attach(page: Page): void {
  adoptPage(page);
  if (attachedPages.has(page)) return;
  attachedPages.add(page);
  page.on('popup', attach);
}

export const playwright: Adapter = {
  owns: (target: Partial<Page>) => !!target.getByRole && !!target.goto,
  driverOf(target: Page | Frame) {
    adoptPage(frameOf(target).page());
    return driverOf(frameOf(target));
  },
  attach: (target: Page | Frame) => attach(frameOf(target).page()),
  handOver(target: Page | Frame, chain, isSecret) {
    const locator = locatorOf(frameOf(target), chain);
    if (isSecret) secretLocators.add(locator);
    return locator;
  },
};
