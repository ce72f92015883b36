// Times whole runs of the green suite: without us, on a first run, and with the registry current.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { launchOptions } from '../../dist/chromium.js';
import { playwrightConfig, Project } from '../../js-tests/support/project.mjs';
import { duration } from '../table.mjs';
import { interleaved, timed } from '../timing.mjs';
import { suitePlan } from './plan.mjs';

/**
 * @param {{ file: string, command: string[], quick: boolean }} suite a file beside this one, and Node's arguments
 * @returns {Promise<{ plain: number, first: number, green: number }>}
 */
export async function compareRuns({ file, command, quick }) {
  const plan = suitePlan().slice(0, quick ? 2 : undefined);
  const project = new Project({
    [file]: readFileSync(new URL(file, import.meta.url), 'utf8'),
    'plan.json': plan.map(({ title, steps }) => ({ title, steps })),
    'playwright.config.mjs': playwrightConfig(),
  });
  const server = createServer((request, response) => {
    const screen = new URL(request.url, 'http://localhost').searchParams.get('screen');
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(plan[screen]?.html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = { LAUNCH: JSON.stringify(launchOptions()), SITE: `http://127.0.0.1:${server.address().port}` };
  const run = (/** @type {string} */ WITH_SELF_HEAL) =>
    timed(async () => {
      const { status, stdout, stderr } = await project.node(command, { ...env, WITH_SELF_HEAL });
      assert.equal(status, 0, stdout + stderr);
    });
  try {
    return await interleaved(quick ? 1 : 5, {
      plain: () => run(''),
      async first() {
        rmSync(project.path('.self-heal'), { recursive: true, force: true });
        const ms = await run('yes');
        // A run that recorded nothing would be fast for the wrong reason.
        assert.equal(project.entries().length, plan.flatMap(({ steps }) => steps).length);
        return ms;
      },
      green: () => run('yes'),
    });
  } finally {
    server.close();
  }
}

/** @type {(measure: string, ms: number, plain: number, limit: number) => object} */
export const overhead = (measure, ms, plain, limit) => ({
  measure,
  result: `${(ms / plain).toFixed(2)} times`,
  from: `${duration(ms)} against ${duration(plain)}`,
  target: `at most ${limit.toFixed(2)}`,
  met: ms / plain <= limit,
});
