// The part of the public surface that only a run shows: the keys that `--json` prints, and exit codes.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import { startGitHub } from '../support/github.mjs';
import { playwrightConfig, Project } from '../support/project.mjs';

const fixture = (name) => fileURLToPath(new URL(`../formats/fixtures/v1/${name}`, import.meta.url));

/** Below these keys are names that come from the data, or the formats that `formats/` holds. */
const OPAQUE = /^(weights|days|digests|fingerprint|candidates|evidence|changes)$/;
const DEEPEST = 3;
const REMOTE = 'node_modules/shop/web.git';

function keysOf(value, path = '', depth = 0) {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`, depth));
  if (!value || typeof value !== 'object' || depth === DEEPEST) return [];
  return Object.entries(value).flatMap(([name, it]) => [
    `${path}.${name}`,
    ...(OPAQUE.test(name) ? [] : keysOf(it, `${path}.${name}`, depth + 1)),
  ]);
}

const button = (place) => `/html[1]/body[1]/button[${place}]`;
const screen = (name) => ({
  [`corpus/${name}/before.html`]: '<button id=print>Print</button><button id=share>Share</button>',
  [`corpus/${name}/after.html`]: '<button>Share</button><button>Print</button>',
  [`corpus/${name}/cases.json`]: {
    cases: [1, 2].map((n) => ({ id: `b${n}`, action: 'click', before: button(n), after: button(3 - n) })),
  },
});

/** A committed project with the stores that the first release wrote. */
function storedProject() {
  const project = new Project({
    'playwright.config.mjs': playwrightConfig({ use: { actionTimeout: 5000 } }),
    'plain.mjs': "import { test } from '@playwright/test';",
    ...screen('one'),
    ...screen('two'),
  });
  cpSync(fixture('shop.spec.mjs'), project.path('shop.spec.mjs'));
  cpSync(fixture('store'), project.path('.self-heal'), { recursive: true });
  const git = (...args) => execFileSync('git', args, { cwd: project.root });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--message=Start',
  );
  git('clone', '--quiet', '--bare', '.', REMOTE);
  git('remote', 'add', 'origin', project.path(REMOTE));
  return project;
}

/** Each command's exit code and keys. The commands share one project, so their order matters. */
export async function runsOf() {
  const project = storedProject();
  const api = await startAnthropic(() =>
    toolCall('propose_locators', proposal('[data-testid="complete-payment"]')),
  );
  const github = await startGitHub(project.path(REMOTE));
  const lines = [];
  const run = async (command, env = {}, ...more) => {
    const { status, stdout } = await project.selfHeal([...command.split(' '), ...more], {
      DRIFTED: '1',
      ...env,
    });
    const keys = command.includes('--json') && stdout ? keysOf(JSON.parse(stdout)) : [];
    lines.push(
      `exit ${command}: ${status}`,
      ...keys.map((key) => `json ${command.split(' --json')[0]} ${key}`),
    );
  };
  const pay = project.cases().find((it) => it.key.locator === '#pay').id;

  for (const command of [
    'init --runner playwright',
    'queue',
    'report',
    'rewritable',
    'registry prune --dry-run',
    'run --dry-run',
  ])
    await run(`${command} --json`);
  await run('report --gate');
  await run('validate --json', {}, pay);
  await run('run --json --case', {}, pay);
  await run('pr --dry-run --repo shop/web --json', github.env);
  await run('mark --accepted --json', {}, pay);
  await run('merge --json', {}, fixture('store'));
  await run('eval corpus --no-browser --json');
  await run('calibrate corpus --no-browser --json');
  await run('playground --export site --json');
  await run('check-api --model haiku --json', api.env);
  await run('doctor --json -- node --eval 0');
  await run('doctor --json -- node --eval require("not-installed")');

  for (const wrong of [
    'no-such-command',
    'queue --no-such-flag',
    'mark 000000000000 --accepted',
    'check-api',
  ])
    await run(wrong);
  await run('report --output package.json/report.html');
  project.write({ 'self-healing.config.json': { noSuchKey: true } });
  await run('queue');
  await Promise.all([api.close(), github.close()]);
  return lines;
}
