// Written against the first release. It is only compiled.
import type { BrowserContext, Locator, Page } from '@playwright/test';
import type { Browser, ElementHandle, Page as PuppeteerPage } from 'puppeteer-core';
import { healing, HealingError } from 'self-heal';
import type * as Api from 'self-heal';
import { find, type FindOptions } from 'self-heal/datagrok';
import {
  TestEnvironment,
  withHealing as withHealingPages,
  type Environment,
  type EnvironmentClass,
} from 'self-heal/jest';
import { expect, test, withHealing } from 'self-heal/playwright';

export async function core(page: Page, context: BrowserContext, other: PuppeteerPage, browser: Browser) {
  const options: Api.Options = { mode: 'frozen', redact: ['.name'], thresholds: { high: 0.9 } };
  healing.configure(options);
  const actions: Api.Action[] = ['click', 'type', 'hover', 'read', 'assert'];
  const purposes: Api.Purpose[] = ['normal', 'destructive', 'auth'];
  const how: Api.ResolveOptions = { action: 'type', purpose: purposes[0], timeout: 1, anchorName: 'pay' };
  const identity: Api.TestIdentity = { file: 'a.js', title: 'pays', line: 1, project: 'wide' };
  const locator: Locator = await healing.test(identity, () =>
    healing.resolve(healing.attach(page), 'a', how),
  );
  const handle: ElementHandle = await healing.anchor(other, 'pay', { selector: 'a', action: 'read' });
  const target: Api.Target = page.mainFrame();
  const found: Api.Found<Page> = locator;
  const where: Api.TabOptions = { index: 1, timeout: 1 };
  const source: Api.TabSource<Page> = context;
  const tabs: [Page, PuppeteerPage] = [
    await healing.tab(source, 'a', where),
    await healing.tab(browser, 'a', where),
  ];
  healing.deprecateAnchor('pay', { until: '2031-01-01' });
  const events: Api.AuditEvent[] = await healing.audit.read({ since: new Date() });
  const { hits, healed, flagged, refused }: Api.Counts = healing.audit.snapshot();
  const verdicts: Api.Review[] = ['accepted', 'rejected'];
  await healing.audit.markCase('id', verdicts[0]);
  return [actions, handle, target, found, tabs, events, hits + healed + flagged + refused];
}

export function explain(error: HealingError) {
  const { selector, anchorName, explanation, band, score, candidates, demotedBy }: Api.HealingDetails =
    error.details;
  const typed: [Api.Reason, string, Api.Band, Api.Candidate[]] = [
    error.reason,
    error.caseId,
    band,
    candidates,
  ];
  const made = new HealingError('low_confidence', '', {
    selector,
    anchorName,
    explanation,
    band,
    score,
    candidates,
    demotedBy,
  });
  return [
    typed,
    made,
    demotedBy.map(({ rule, limit, detail }) => rule + limit + detail),
    candidates[0].score,
  ];
}

withHealing(test.extend<{ user: string }>({ user: 'ann' }))('pays', async ({ page, user }) => {
  await expect(page.getByText(user)).toBeVisible();
});

const Wrapped: EnvironmentClass = withHealingPages(TestEnvironment);
export const environment: Environment = new Wrapped();

const inPage: FindOptions = { timeout: 1, within: document.body, action: 'click', purpose: 'normal' };
export const element: Promise<HTMLElement> = find('a', inPage);
