// The browser side of `self-heal eval`: takes the snapshots of a corpus with the shipped collector.
// Its one argument is a job file. It exits with NO_BROWSER when none can be started.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { launchOptions } from '../chromium.js';
import type * as Collector from '../page/collector.js';

/** A tag and its place among the siblings with that tag, or `null` to enter a shadow root. */
type Step = [string, number] | null;

interface ScreenJob {
  before: string;
  after: string;
  /** For each snapshot of the later page, the elements to cut out first. */
  cuts: Step[][][];
  selectors: string[];
  /** Gets a line each for the earlier page, for each of `cuts`, and for what the selectors find on the later page. */
  output: string;
}

interface Job {
  options: Collector.CollectOptions;
  screens: ScreenJob[];
}

const NO_BROWSER = 78;
const ADDRESS = 'http://localhost/';
const COLLECTOR = readFileSync(join(__dirname, '../page/collector.bundle.js'), 'utf8');

/** Runs in the page. Each cut is undone before the next. */
function snapshotsWithout([cuts, options]: [Step[][][], Collector.CollectOptions]): string[] {
  const { collect } = (globalThis as unknown as { selfHealCollector: typeof Collector }).selfHealCollector;
  const child = (parent: ParentNode | null | undefined, step: Step) =>
    step
      ? [...(parent?.children ?? [])].filter((it) => it.localName.toLowerCase() === step[0])[step[1] - 1]
      : (parent as Element | undefined)?.shadowRoot;
  return cuts.map((paths) => {
    const elements = paths.map((path) => path.reduce<ParentNode | null | undefined>(child, document));
    const gaps = (elements as (Element | undefined)[]).map((element) => {
      const gap = document.createComment('');
      element?.replaceWith(gap);
      return () => element && gap.replaceWith(element);
    });
    const { text } = collect(document, options);
    for (const close of gaps.toReversed()) close();
    return text;
  });
}

/** Runs in the page. */
function absolutePaths(elements: Element[]): string[] {
  const path = (node: ParentNode): string => {
    if (node instanceof ShadowRoot) return `${path(node.host)}/#shadow-root`;
    if (!(node instanceof Element)) return '';
    const sameTag = [...node.parentNode!.children].filter((it) => it.localName === node.localName);
    return `${path(node.parentNode!)}/${node.localName}[${sameTag.indexOf(node) + 1}]`;
  };
  return elements.map(path);
}

async function snapshots(page: Page, file: string, cuts: Step[][][], job: Job): Promise<string[]> {
  const reply = { contentType: 'text/html; charset=utf-8', body: readFileSync(file) };
  await page.route(ADDRESS, (route) => route.fulfill(reply), { times: 1 });
  await page.goto(ADDRESS);
  await page.evaluate(`${COLLECTOR};globalThis.selfHealCollector = selfHealCollector;0`);
  return page.evaluate(snapshotsWithout, [cuts, job.options] as Parameters<typeof snapshotsWithout>[0]);
}

async function launch(): Promise<Browser> {
  try {
    const { chromium } = require(
      require.resolve('@playwright/test', { paths: [process.cwd(), __dirname] }),
    ) as typeof import('@playwright/test');
    return await chromium.launch(launchOptions());
  } catch (error) {
    console.error((error as Error).message.split('\n')[0]);
    process.exit(NO_BROWSER);
  }
}

async function main(job: Job): Promise<void> {
  const browser = await launch();
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  await context.route('**', (route) => route.abort());
  const page = await context.newPage();
  for (const { before, after, cuts, selectors, output } of job.screens) {
    const lines = [
      ...(await snapshots(page, before, [[]], job)),
      ...(await snapshots(page, after, cuts, job)),
    ];
    const matches = new Map<string, string[]>();
    for (const selector of selectors)
      matches.set(selector, await page.locator(selector).evaluateAll(absolutePaths));
    lines.push(JSON.stringify(Object.fromEntries(matches)));
    writeFileSync(`${output}.part`, lines.join('\n'));
    renameSync(`${output}.part`, output);
  }
  await browser.close();
}

main(JSON.parse(readFileSync(process.argv[2]!, 'utf8'))).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
