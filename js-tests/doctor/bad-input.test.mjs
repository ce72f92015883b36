// Commands that are missing, hang, are interrupted or flood their output.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { selfHeal, throwawayFolder } from '../support/executable.mjs';

const onLinux = { skip: process.platform !== 'linux' };
/** Starts a process outside its own group, as browsers are started, and then hangs. */
const HANG = ['sh', '-c', 'setsid sleep 600 & echo $$ $! > pids.tmp; mv pids.tmp pids; exec sleep 600'];
const survivors = (cwd) =>
  readFileSync(join(cwd, 'pids'), 'utf8')
    .trim()
    .split(' ')
    .filter((pid) => existsSync(`/proc/${pid}`));

test('a command that is not found is named, with status 127', async () => {
  const { status, stdout } = await selfHeal(['doctor', '--', 'no-such-runner'], { cwd: throwawayFolder() });
  assert.equal(status, 127);
  assert.match(stdout, /cannot start no-such-runner: not found/);
});

test('the output is streamed as it is, and the status is passed on', async () => {
  const command = [
    'node',
    '-e',
    'console.log(process.argv[1]); console.error("odd"); process.exit(7)',
    '$HOME; *',
  ];
  const { status, stdout, stderr } = await selfHeal(['doctor', '--', ...command], { cwd: throwawayFolder() });
  assert.deepEqual([status, stderr], [7, 'odd\n']);
  assert.match(stdout, /^\$HOME; \*\nself-heal doctor: failed[^]*\[unknown]/);
});

test('a store that cannot be written is named, and the status stays that of the command', async () => {
  const command = ['sh', '-c', 'echo "Error: connect ECONNREFUSED"; exit 9'];
  const { status, stdout } = await selfHeal(['doctor', '--apply', '--', ...command], {
    cwd: throwawayFolder({ '.self-heal': '' }),
  });
  assert.equal(status, 9);
  assert.match(stdout, /There is no report: cannot use .*\.self-heal/);
});

test('a refused connection is retried once, but not beside a failed assertion', async () => {
  const flaky = (extra) => `if [ -e seen ]; then exit 0; fi; touch seen
    printf '  1) a\\n Error: connect ECONNREFUSED\\n${extra}'; exit 1`;
  for (const [extra, outcome] of [
    ['', 'healed'],
    ['  2) b\\n AssertionError: no\\n', 'failed'],
  ]) {
    const { json } = await selfHeal(['doctor', '--json', '--apply', '--', 'sh', '-c', flaky(extra)], {
      cwd: throwawayFolder(),
    });
    assert.equal(json.outcome, outcome);
  }
});

test('a command that hangs is stopped with all that it started', onLinux, async () => {
  const cwd = throwawayFolder();
  const { status, json } = await selfHeal(['doctor', '--json', '--timeout', '2', '--', ...HANG], { cwd });
  assert.deepEqual([status, json.outcome, survivors(cwd)], [124, 'failed', []]);
  assert.match(json.failures[0].error, /timed out after 2 s/);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} leaves a result and no child`, onLinux, async () => {
    const cwd = throwawayFolder();
    const running = selfHeal(['doctor', '--json', '--apply', '--', ...HANG], { cwd });
    while (!existsSync(join(cwd, 'pids'))) await setTimeout(50);
    running.child.kill(signal);
    const { status, json } = await running;
    assert.deepEqual([status, json.failures[0].error, survivors(cwd)], [130, 'interrupted', []]);
  });
}

test(
  'two gigabytes of binary output take bounded memory, and the error after them is found',
  onLinux,
  async () => {
    const cwd = throwawayFolder();
    const flood = `head -c 2G /dev/zero; head -c 100K /dev/urandom; grep VmHWM /proc/$PPID/status > peak
    printf '\\nAssertionError: last\\n'; exit 1`;
    const { json } = await selfHeal(['doctor', '--json', '--', 'sh', '-c', flood], { cwd, quiet: true });
    assert.equal(json.classification, 'assertion');
    assert.ok(Number(readFileSync(join(cwd, 'peak'), 'utf8').match(/\d+/)[0]) < 100_000);
  },
);
