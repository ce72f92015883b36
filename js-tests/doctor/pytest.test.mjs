// Doctor with real pytest and pip, in a throwaway virtual environment.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { startAnthropic, toolCall } from '../support/anthropic.mjs';
import { repository, selfHeal, throwawayFolder, topFiles } from '../support/executable.mjs';

const venv = throwawayFolder();
const [python, pytest] = ['python', 'pytest'].map((name) => join(venv, 'bin', name));
const example = topFiles(join(repository, 'examples/doctor'));
const canImport = (module) => spawnSync(python, ['-c', `import ${module}`]).status === 0;
const doctor = (cwd, options, command, env) =>
  selfHeal(['doctor', '--json', ...options, '--', ...command], { cwd, env });
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');

before(() => execFileSync('python3', ['-m', 'venv', venv]));

test('a missing pytest is installed from requirements.txt, whose local projects are not built', async () => {
  const cwd = throwawayFolder({
    ...example,
    'requirements.txt': '\ufeff# tools\r\npytest>=7\r\n-e .\r\n',
    'setup.py': 'open("built", "w")',
  });
  const { json, stderr } = await doctor(cwd, ['--apply'], [python, '-m', 'pytest', 'test_tolerances.py']);
  assert.equal(json.outcome, 'healed', stderr);
  assert.deepEqual(
    json.attempts.map(({ fix }) => fix),
    [{ action: 'install_declared', ecosystem: 'pip' }],
  );
  assert.ok(!existsSync(join(cwd, 'built')));
});

test('example: nothing to heal', async () => {
  const [cwd, api] = [throwawayFolder(example), await startAnthropic(assert.fail)];
  const { status, json, stderr } = await doctor(cwd, ['--apply'], [pytest, 'test_tolerances.py'], api.env);
  assert.deepEqual([status, json.classification, json.outcome, json.attempts], [0, 'none', 'passed', []]);
  assert.match(stderr, /3 passed/);
  assert.deepEqual([api.requests, existsSync(join(cwd, '.self-heal'))], [[], false]);
});

test('example: must fail', async () => {
  const [cwd, api] = [throwawayFolder(example), await startAnthropic(assert.fail)];
  const { status, json } = await doctor(cwd, ['--apply'], [pytest, 'test_gate.py'], api.env);
  assert.deepEqual(
    [status, json.classification, json.outcome, json.attempts],
    [1, 'assertion', 'failed', []],
  );
  assert.match(read(cwd, '.self-heal/doctor/pytest-test_gate-py-FAILED.md'), /must fail[^]*assert 0.05 == 0/);
  assert.deepEqual([api.requests, topFiles(cwd)], [[], example]);
});

test('example: healed, after a dry run that changes nothing', async () => {
  const cwd = throwawayFolder(example);
  const dry = await doctor(cwd, [], [pytest, 'test_summary.py']);
  assert.deepEqual([dry.status, dry.json.classification, dry.json.outcome], [2, 'environment', 'dry_run']);
  assert.deepEqual(
    [dry.json.attempts[0].summary, canImport('tabulate')],
    ['install the pip package tabulate', false],
  );

  const { status, json, stderr } = await doctor(
    cwd,
    ['--apply', '--name', 'summary'],
    [pytest, 'test_summary.py'],
  );
  assert.deepEqual([status, json.outcome, json.attempts.length], [0, 'healed', 1], stderr);
  assert.match(read(cwd, '.self-heal/doctor/summary-HEALED.md'), /requirements\.txt: tabulate==\d/);
  assert.equal(JSON.parse(read(cwd, '.self-heal/doctor/summary.jsonl')).attempt.result, 'helped');
  assert.deepEqual([canImport('tabulate'), topFiles(cwd)], [true, example]);
});

const MIXED = {
  'source/totals.py': '',
  'test_mixed.py': `
def test_output():
    with open("out/daily/report.txt", "w") as file:
        file.write("done")
def test_input():
    open("data/orders.csv")
def test_local():
    import totals
def test_mention():
    assert 1 == 2, "ModuleNotFoundError: No module named 'six'"
def test_bug():
    {}["total"]
`,
};

for (const [source, options] of [
  ['its XML', []],
  ["its output, when the XML is the user's", ['--junitxml=own.xml']],
]) {
  test(`a mixed run, read from ${source}, gets its folder and nothing else`, async () => {
    const [cwd, api] = [throwawayFolder(MIXED), await startAnthropic(assert.fail)];
    const { status, json } = await doctor(cwd, ['--apply'], [pytest, '--color=yes', ...options], api.env);
    assert.deepEqual([status, json.classification, json.outcome], [1, 'assertion', 'failed']);
    assert.deepEqual(
      json.failures.map((failure) => failure.classification),
      ['environment', 'environment', 'environment', 'assertion', 'unknown'],
    );
    assert.deepEqual(
      json.attempts.map(({ summary }) => summary),
      ['create the folder out/daily'],
    );
    assert.match(json.notes.join('\n'), /orders.csv is missing input[^]*totals is a file of the project/);
    assert.equal(read(cwd, 'out/daily/report.txt'), 'done');
    assert.deepEqual(
      [existsSync(join(cwd, 'data')), existsSync(join(cwd, 'own.xml'))],
      [false, options.length > 0],
    );
    assert.deepEqual([json.remaining.length, api.requests], [4, []]);
  });
}

test('a package that only Claude names is installed only with --allow', async () => {
  const cwd = throwawayFolder({
    'test_config.py': 'import yaml\ndef test_load(): assert yaml.safe_load("1") == 1',
  });
  const api = await startAnthropic(() =>
    toolCall('propose_fix', {
      action: 'install_pip_package',
      target: 'PyYAML',
      rationale: 'It provides yaml.',
    }),
  );
  const refused = await doctor(cwd, ['--apply'], [pytest], api.env);
  assert.match(refused.json.attempts[0].detail, /--allow PyYAML/);
  assert.deepEqual([refused.json.outcome, canImport('yaml')], ['failed', false]);

  const asked = api.requests.length;
  const { json } = await doctor(cwd, ['--apply', '--allow', 'pyyaml'], [pytest], api.env);
  assert.deepEqual([json.outcome, json.attempts[0].proposedBy], ['healed', 'claude-haiku-5-5']);
  assert.deepEqual([api.requests.length, api.refused], [asked, []], 'the answer comes from the cache');
  assert.doesNotMatch(JSON.stringify(api.requests), /safe_load/);
  assert.ok(!existsSync(join(cwd, refused.json.report)));
});

test('missing plugins are told from assertions and installed, and the report of .pytest.toml is kept', async () => {
  const cwd = throwawayFolder({
    '.pytest.toml': '[pytest]\naddopts = ["--junitxml=own.xml"]',
    'test_later.py': 'import pytest\n@pytest.mark.asyncio\nasync def test_later(): pass',
  });
  const { json, stderr } = await doctor(cwd, ['--apply'], [python, '-m', 'pytest', '--cov']);
  assert.deepEqual(
    [json.classification, json.outcome, json.attempts.map(({ fix }) => fix.package)],
    ['environment', 'healed', ['pytest-cov', 'pytest-asyncio']],
    stderr,
  );
  assert.match(read(cwd, 'own.xml'), /test_later/);
});
