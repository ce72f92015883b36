// Plays a GitHub Actions workflow on this machine, with a fresh clone for each job.
// `run` steps really run. The marketplace's actions are stood in for by git and by copies of folders.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { runInNewContext } from 'node:vm';
import { load } from 'js-yaml';

/** The expressions that the recipe uses mean the same in JavaScript. */
const evaluate = (expression, context) =>
  runInNewContext(expression.replace(/\.(\w+-\w+)/g, "['$1']"), { ...context });
const expand = (value, context) =>
  `${value}`.replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context) ?? '');
const expandAll = (values, context) =>
  Object.fromEntries(Object.entries(values ?? {}).map(([key, value]) => [key, expand(value, context)]));

function holds(condition = 'true', context, isGreen) {
  const expression = condition.replace(/^\$\{\{|\}\}$/g, '');
  const functions = { always: () => true, cancelled: () => false };
  return (isGreen || /\w\(\)/.test(expression)) && evaluate(expression, { ...context, ...functions });
}

function copyPaths(paths, from, to) {
  for (const path of paths.trim().split('\n'))
    if (existsSync(join(from, path))) cpSync(join(from, path), join(to, path), { recursive: true });
}

/** Once `isTimeUp`, the step is interrupted, as at its `timeout-minutes`. */
async function shell(script, options, isTimeUp) {
  const child = spawn('bash', ['-ec', script], { ...options, detached: true });
  const timer = setInterval(() => {
    if (!isTimeUp?.()) return;
    clearInterval(timer);
    process.kill(-child.pid, 'SIGINT');
  }, 100);
  const [[status], ...streams] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]);
  clearInterval(timer);
  return { passed: status === 0, output: streams.join('') };
}

export class Actions {
  #caches = [];
  #runs = 0;

  /** `install` stands in for `npm ci`, and `env` is what the runner's machine adds. */
  constructor({ workflow, folder, remote, install, env, secrets }) {
    Object.assign(this, { folder, remote, install, env, secrets });
    this.workflow = load(readFileSync(workflow, 'utf8'));
  }

  /** Gives each job that ran, by name, with its result, output and summary. */
  async trigger(event, { branch = 'main', isTimeUp } = {}) {
    const github = { event_name: event, run_id: ++this.#runs, run_attempt: 1 };
    const run = { branch, isTimeUp, artifacts: this.#newFolder(), jobs: {} };
    for (const [name, job] of Object.entries(this.workflow.jobs)) {
      const needed = Object.keys(run.jobs).filter((other) => other.startsWith(job.needs));
      if (
        !holds(
          job.if,
          { github },
          needed.every((other) => run.jobs[other].passed),
        )
      )
        continue;
      const shards = job.strategy?.matrix.shard ?? [''];
      for (const shard of shards) {
        const context = { github, matrix: { shard }, strategy: { 'job-total': shards.length } };
        run.jobs[name + shard] = await this.#job(job, context, run);
      }
    }
    return { ...run.jobs, artifacts: run.artifacts };
  }

  #newFolder() {
    return mkdtempSync(join(this.folder, 'job-'));
  }

  async #job(job, given, run) {
    const [cwd, temp] = [this.#newFolder(), this.#newFolder()];
    const context = { ...given, secrets: this.secrets, runner: { temp } };
    context.env = expandAll({ ...this.workflow.env, ...job.env }, context);
    const summary = join(temp, 'summary.md');
    const machine = { ...this.env, RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY: summary, ...context.env };
    let [passed, output] = [true, ''];
    for (const step of job.steps) {
      if (!holds(step.if, context, passed)) continue;
      if (step.uses) this.#action(step.uses.split('@')[0], expandAll(step.with, context), cwd, run);
      else if (step.run.startsWith('npm ci')) this.install(cwd);
      else {
        const options = { cwd, env: { ...machine, ...expandAll(step.env, context) } };
        const result = await shell(
          expand(step.run, context),
          options,
          step['timeout-minutes'] && run.isTimeUp,
        );
        output += result.output;
        passed &&= result.passed;
      }
    }
    return { passed, output, cwd, summary: existsSync(summary) ? readFileSync(summary, 'utf8') : '' };
  }

  #action(name, inputs, cwd, { branch, artifacts }) {
    switch (name) {
      case 'actions/setup-node':
        return;
      case 'actions/checkout':
        return execFileSync('git', ['clone', '-q', '--depth=1', '-b', branch, `file://${this.remote}`, cwd]);
      case 'actions/cache/save': {
        const saved = { ...inputs, folder: this.#newFolder() };
        // GitHub never replaces a cache.
        if (this.#caches.some((cache) => cache.key === inputs.key)) return;
        copyPaths(inputs.path, cwd, saved.folder);
        return this.#caches.push(saved);
      }
      case 'actions/cache/restore': {
        const fits = (cache) => cache.path === inputs.path && cache.key.startsWith(inputs['restore-keys']);
        const latest = this.#caches.findLast(fits);
        return latest && copyPaths(inputs.path, latest.folder, cwd);
      }
      case 'actions/upload-artifact': {
        const [from, to] = [resolve(cwd, inputs.path), join(artifacts, inputs.name)];
        const isHidden = inputs.path.startsWith('.') && inputs['include-hidden-files'] !== 'true';
        rmSync(to, { recursive: true, force: true });
        return !isHidden && existsSync(from) && cpSync(from, to, { recursive: true });
      }
      case 'actions/download-artifact':
        mkdirSync(inputs.path, { recursive: true });
        for (const artifact of readdirSync(artifacts))
          if (artifact.startsWith(inputs.pattern.replace(/\*$/, '')))
            copyPaths(artifact, artifacts, inputs.path);
        return;
      default:
        throw new Error(`there is no stand-in for ${name}`);
    }
  }
}
