// Playwright's API, method by method, gives the same results, errors and effects with and without us.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { before, test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';

const DECLARED_IN = {
  'playwright-core/types/types.d.ts': ['Locator', 'FrameLocator', 'Page', 'Frame'],
  'playwright/types/test.d.ts': ['LocatorAssertions', 'PageAssertions'],
};

/** Every public method of the installed Playwright, such as `Locator.click`, with its first parameter. */
function publicMethods() {
  return Object.entries(DECLARED_IN).flatMap(([path, owners]) => {
    const [name, ...file] = path.split('/');
    const root = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
    const source = readFileSync(join(root, ...file), 'utf8');
    return owners.flatMap((owner) => {
      const [, body] = new RegExp(`^(?:export )?interface ${owner} \\{\n([^]*?)^\\}`, 'm').exec(source);
      const methods = body.matchAll(/^ {2}([\w$]+)(?:<.*?>)?\((\w*)/gm);
      return [...methods].map(([, method, parameter]) => ({ name: `${owner}.${method}`, owner, parameter }));
    });
  });
}

async function run(project, name, TEST_MODULE) {
  const { status, stdout, stderr } = await project.playwright([], {
    TEST_MODULE,
    OUTCOMES: project.path(name),
  });
  assert.equal(status, 0, stdout + stderr);
  assert.doesNotMatch(stdout + stderr, /self-heal: warning/);
  return new Map(
    project
      .read(name)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
}

let plain, first, later;

before(async () => {
  const config = playwrightConfig({
    workers: 2,
    fullyParallel: true,
    timeout: 120_000,
    updateSnapshots: 'none',
  });
  const project = new Project({ 'playwright.config.mjs': config });
  for (const file of ['api.spec.mjs', 'methods.mjs', 'stage.mjs'])
    project.write({ [file]: readFileSync(new URL(file, import.meta.url), 'utf8') });
  plain = await run(project, 'plain.jsonl', '@playwright/test');
  first = await run(project, 'first.jsonl', 'self-heal/playwright');
  later = await run(project, 'later.jsonl', 'self-heal/playwright');
});

const calls = () => [...plain.keys()].filter((name) => !name.startsWith('source of'));

function differences(ours) {
  const pairs = calls().map((name) => ({ name, theirs: plain.get(name), ours: ours.get(name) }));
  const withoutVerdict = (outcome) => JSON.stringify({ ...outcome, refusal: undefined });
  return pairs.filter(({ theirs, ours }) => withoutVerdict(theirs) !== withoutVerdict(ours));
}

test('every public method is in the table, unless it takes no selector and we leave it untouched', () => {
  const methods = publicMethods();
  const isUntouched = ({ name, owner, parameter }) =>
    /^(Page|Frame)$/.test(owner) &&
    !/selector|\.getBy/.test(parameter + name) &&
    plain.has(`source of ${name}`) &&
    plain.get(`source of ${name}`) === later.get(`source of ${name}`);
  const lacking = methods.filter((method) => !plain.has(`${method.name}, there`) && !isUntouched(method));
  assert.ok(methods.length > 250);
  assert.deepEqual(
    lacking.map(({ name }) => name),
    [],
  );
});

test('without us, each call in the table succeeds on its target', () => {
  const failing = calls().filter(
    (name) => name.endsWith(', there') && !name.includes('negated') && plain.get(name).error,
  );
  assert.deepEqual(failing, []);
});

test('a first, recording run changes no result, error or effect', () => {
  assert.deepEqual(differences(first), []);
});

test('a later run, which knows the elements, changes no result, error or effect', () => {
  assert.deepEqual(differences(later), []);
  for (const name of ['Locator.click', 'Page.fill', 'Frame.textContent', 'LocatorAssertions.toBeVisible'])
    assert.match(
      later.get(`${name}, gone`).refusal,
      /^(?!no_fingerprint)/,
      `the matcher was asked about ${name}`,
    );
});
