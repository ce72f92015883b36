// Times whole runs of the green suite: without us, on a first run, and with the registry current.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { launchOptions } from '../../dist/chromium.js';
import { checkout, playwrightConfig, Project } from '../../js-tests/support/project.mjs';
import { duration } from '../table.mjs';
import { interleaved, median, timed } from '../timing.mjs';
import { suitePlan, withClassAdded } from './plan.mjs';

/** @typedef {'first' | 'green' | 'restyled'} Run */
/** @typedef {{ wall: number, cpu: number }} Cost */

/** The browser's processes are not all our children, so the whole machine is counted. */
const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

/** Playwright takes a linked package for the project's own code, and compiles and source-maps it. */
function installed(/** @type {Project} */ project) {
  rmSync(project.path('node_modules/self-heal'));
  for (const part of ['package.json', 'dist', 'native'])
    cpSync(join(checkout, part), project.path('node_modules/self-heal', part), { recursive: true });
  return project;
}

/**
 * @param {{ file: string, command: string[], rounds: number, runs: Run[] }} suite a file beside this one, and Node's arguments
 * @param {import('./plan.mjs').Shape} shape
 * @returns {Promise<Record<Run | 'plain', Cost>>}
 */
export async function compareRuns({ file, command, rounds, runs }, shape) {
  const plan = suitePlan(shape);
  const newProject = () =>
    installed(
      new Project({
        [file]: readFileSync(new URL(file, import.meta.url), 'utf8'),
        'plan.json': plan.map(({ title, steps }) => ({ title, steps })),
        'playwright.config.mjs': playwrightConfig(),
      }),
    );
  let isRestyled = false;
  const server = createServer((request, response) => {
    const html = plan[new URL(request.url, 'http://localhost').searchParams.get('screen')]?.html ?? '';
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(isRestyled ? withClassAdded(html) : html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = { LAUNCH: JSON.stringify(launchOptions()), SITE: `http://127.0.0.1:${server.address().port}` };
  const cpuSamples = { plain: [], first: [], green: [], restyled: [] };
  const [project, restyledProject] = [newProject(), newProject()];

  async function run(/** @type {Run | 'plain'} */ name, where = project) {
    isRestyled = name === 'restyled';
    if (name === 'first') rmSync(where.path('.self-heal'), { recursive: true, force: true });
    const busy = busyMs();
    const ms = await timed(async () => {
      const WITH_SELF_HEAL = name === 'plain' ? '' : 'yes';
      const { status, stdout, stderr } = await where.node(command, { ...env, WITH_SELF_HEAL });
      assert.equal(status, 0, stdout + stderr);
    });
    if (where === project || isRestyled) cpuSamples[name].push(busyMs() - busy);
    // A run that recorded nothing would be fast for the wrong reason.
    if (name === 'first') assert.ok(where.entries().length >= plan.flatMap(({ steps }) => steps).length);
    return ms;
  }

  try {
    // The round that warms up is then the first run on the restyled page.
    if (runs.includes('restyled')) await run('first', restyledProject);
    const contenders = ['plain', ...runs].map((name) => [
      name,
      () => run(name, name === 'restyled' ? restyledProject : project),
    ]);
    const walls = Object.entries(await interleaved(rounds, Object.fromEntries(contenders)));
    return Object.fromEntries(
      walls.map(([name, wall]) => [name, { wall, cpu: median(cpuSamples[name].slice(1)) }]),
    );
  } finally {
    server.close();
  }
}

/** @type {(measure: string, cost: Cost, plain: Cost, limit: number) => object} */
export const overhead = (measure, { wall, cpu }, plain, limit) => ({
  measure,
  result: `${(wall / plain.wall).toFixed(2)} times; CPU ${(cpu / plain.cpu).toFixed(2)}`,
  from: `${duration(wall)} against ${duration(plain.wall)}`,
  target: `at most ${limit.toFixed(2)}`,
  met: wall / plain.wall <= limit,
});
