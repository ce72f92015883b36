// Reaches Puppeteer's classes, from a page or from the library's exports.
import type { Frame, Page } from 'puppeteer-core';
import type { Adapter } from '../flow/adapter.js';
import { directly, ownerOf, patch } from '../flow/patch.js';
import { Traffic } from '../flow/traffic.js';
import { attachedPages, healSelectorCalls } from './calls.js';
import { driverOf, selectorOf } from './driver.js';
import { traceLocators, tracePageLocators } from './locators.js';
import { markSecret, noteTypingOn } from './input.js';

function frameOf(target: Page | Frame): Frame {
  return (target as Partial<Page>).mainFrame?.() ?? (target as Frame);
}

function adoptClasses(pagePrototype: object, framePrototype: object): void {
  healSelectorCalls(framePrototype);
  traceLocators(framePrototype);
  tracePageLocators(pagePrototype);
  // The requests that a page starts as it loads tell a late element from a lost one.
  for (const name of ['goto', 'setContent']) {
    patch(pagePrototype, name, (page: Page, args, call) => {
      watch(page);
      return call(page, args);
    });
  }
}

function watch(page: Page): void {
  Traffic.of(page);
  noteTypingOn(page);
}

/** Adopts this page and every other of the same copy of Puppeteer. They heal in a scope that asks for it. */
export function adoptPage(page: Page): void {
  adoptClasses(ownerOf(page, 'click'), ownerOf(page.mainFrame(), 'click'));
  watch(page);
}

/** The same, from the exports of `puppeteer` or `puppeteer-core`. */
export function adoptLibrary(library: { Page: { prototype: object }; Frame: { prototype: object } }): void {
  adoptClasses(library.Page.prototype, library.Frame.prototype);
}

function attach(page: Page | null): void {
  if (!page || attachedPages.has(page)) return;
  adoptPage(page);
  attachedPages.add(page);
  page.on('popup', attach);
}

export const puppeteer: Adapter = {
  owns: (target: Partial<Page> & { getByRole?: unknown }) =>
    !!target.$$eval && !!target.goto && !target.getByRole,
  driverOf(target: Page | Frame) {
    watch(frameOf(target).page());
    return driverOf(frameOf(target));
  },
  attach: (target: Page | Frame) => attach(frameOf(target).page()),
  async handOver(target: Page | Frame, chain, isSecret) {
    const frame = frameOf(target);
    const selector = selectorOf(chain);
    // A page that renders again may have dropped the element since the probe.
    const handle =
      (await directly(() => frame.$(selector))) ?? (await directly(() => frame.waitForSelector(selector)));
    if (isSecret) markSecret(handle!);
    return handle;
  },
};
