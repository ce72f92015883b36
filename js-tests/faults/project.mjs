// Projects that hold suite.mjs, and the one browser that they share.
import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { Project } from '../support/project.mjs';

const server = await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' });
after(() => server.close());

export const REGISTRY_FILE = '.self-heal/registry/order.js.json';
export const env = { BROWSER: server.wsEndpoint() };
export const argsFor = (steps) => ['suite.mjs', ...steps.map((step) => JSON.stringify(step))];

export function resultsOf({ status, stdout, stderr }) {
  const tests = stdout.match(/^\{.*\}$/gm)?.map((line) => JSON.parse(line)) ?? [];
  return { status, tests, stderr, warnings: stderr.match(/^self-heal: warning.*/gm) ?? [] };
}

export class SuiteProject extends Project {
  constructor(files) {
    super({ 'suite.mjs': readFileSync(new URL('suite.mjs', import.meta.url), 'utf8'), ...files });
  }

  async run(steps, more = {}) {
    return resultsOf(await this.node(argsFor(steps), { ...env, ...more }));
  }
}
