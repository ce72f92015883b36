// The upgrade of one project, in stages. Each starts from the files that an earlier one left, and
// keeps its result, so any of them can be run again alone.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { failed, passed, Workspace } from './workspace.mjs';

/**
 * @typedef {import('./workspace.mjs').Suite & Upgrade} Project
 * @typedef {object} Upgrade
 * @property {string} title
 * @property {import('./workspace.mjs').Release} old
 * @property {import('./workspace.mjs').Release} new
 * @property {string[]} sample parts of the titles of a few tests, which meet most of the changes
 * @property {[was: string, now: string][]} key the parts of selectors that the maintainers changed, as Playwright writes them
 */

/** For each call. The projects set none, and a broken locator would then take a test's whole time. */
export const TIMEOUT_MS = 10_000;

const OFF = { SELF_HEAL: 'off' };

/** Runs the tests with watch-selectors.cjs, and adds what it noted. */
function watched(/** @type {Workspace} */ workspace, watch, options) {
  const log = join(workspace.folder, 'watched.jsonl');
  writeFileSync(log, '');
  const result = workspace.test({ ...options, watch: { ...watch, log } });
  const lines = readFileSync(log, 'utf8').split('\n').filter(Boolean);
  return { ...result, notes: [...new Set(lines)].map((line) => JSON.parse(line)) };
}

/** @type {(edit: { id: string }, notes: { id: string, same: boolean }[]) => 'right' | 'wrong' | 'unjudged'} */
export function verdictOn({ id }, notes) {
  const own = notes.filter((note) => note.id === id);
  if (own.length === 0) return 'unjudged';
  return own.every(({ same }) => same) ? 'right' : 'wrong';
}

/** @type {Record<string, (workspace: Workspace, project: Project, results: object) => object>} */
const STAGES = {
  /** The later stages run the tests that pass here. */
  record(workspace, project) {
    workspace.reset(project.old);
    workspace.use(project.old);
    workspace.selfHeal('init', '--write');
    const result = workspace.test();
    workspace.commit('Set up self-heal, and record');
    workspace.save('record');
    return result;
  },

  /** The tests that failed there, without self-heal. One that now passes was failed by us. */
  before(workspace, project, { record }) {
    workspace.reset(project.old);
    workspace.use(project.old);
    return workspace.test({ only: failed(record) });
  },

  upgrade(workspace, project, { record }) {
    workspace.restore('record');
    workspace.use(project.new);
    const result = workspace.test({ only: passed(record) });
    workspace.save('upgrade');
    return result;
  },

  /** Without self-heal, on the new release. A test that passed there with no word from us needs no second run. */
  after(workspace, project, { upgrade }) {
    workspace.reset(project.old);
    workspace.use(project.new);
    const inDoubt = upgrade.tests.filter(({ status, events }) => status !== 'passed' || events.length > 0);
    return workspace.test({ only: inDoubt.map(({ title }) => title) });
  },

  repair(workspace, project) {
    workspace.restore('upgrade');
    workspace.use(project.new);
    const result = workspace.selfHeal('run', '--write');
    workspace.save('repair');
    return result;
  },

  /** Tries every proposal beside the answer key, and accepts those that it agrees with. */
  review(workspace, project, { record, repair }) {
    workspace.restore('repair');
    workspace.use(project.new);
    const { proposals } = workspace.selfHeal('review');
    if (proposals.length > 0) workspace.selfHeal('review', '--accept-all');
    const edits = repair.repairs
      .filter(({ state }) => state === 'repaired' || state === 'proposed')
      .map(({ id, state, old, new: selector }) => ({ id, state, old, new: selector }));
    const { notes, ...tried } = watched(
      workspace,
      { key: project.key, edits },
      { env: OFF, only: passed(record) },
    );
    const answers = proposals.map(({ id, question, cases }) => {
      const verdicts = edits.filter((edit) => cases.includes(edit.id)).map((edit) => verdictOn(edit, notes));
      return { id, question, accepted: verdicts.includes('right') && !verdicts.includes('wrong') };
    });
    workspace.restore('repair');
    const flags = answers.flatMap(({ id, accepted }) => [accepted ? '--accept' : '--reject', id]);
    if (flags.length > 0) workspace.selfHeal('review', ...flags);
    workspace.save('review');
    return { edits, notes, answers, tried };
  },

  /** With healing off. If no proposal was rejected, the review has already run these very files. */
  verify(workspace, project, { record, review }) {
    if (review.answers.every(({ accepted }) => accepted)) return review.tried;
    workspace.restore('review');
    workspace.use(project.new);
    return workspace.test({ only: passed(record), env: OFF });
  },

  /** The tests that still fail, with the maintainers' selectors. Only locators broke those that now pass. */
  key(workspace, project, { verify }) {
    workspace.reset(project.old);
    workspace.use(project.new);
    return watched(workspace, { key: project.key }, { only: failed(verify) });
  },
};

/** The stage that each builds on. Running that one again outdates its result. */
const NEEDS = {
  before: 'record',
  upgrade: 'record',
  after: 'upgrade',
  repair: 'upgrade',
  review: 'repair',
  verify: 'review',
  key: 'verify',
};

export const STAGE_NAMES = Object.keys(STAGES);

/**
 * Runs the named stages, or for `missing` those without a result, and gives the kept results of all.
 * @param {Project} project
 * @param {string[]} names
 */
export function runStages(project, names) {
  const { config } = project;
  const use = { actionTimeout: TIMEOUT_MS, navigationTimeout: 60_000, ...config.use };
  // Screenshots depend on the machine's fonts.
  const shared = { expect: { timeout: TIMEOUT_MS }, ignoreSnapshots: true, use };
  const workspace = new Workspace({ ...project, config: { ...config, ...shared } });
  mkdirSync(join(workspace.folder, 'results'), { recursive: true });
  const fileOf = (/** @type {string} */ name) => join(workspace.folder, 'results', `${name}.json`);
  const forget = (/** @type {string} */ name) => {
    rmSync(fileOf(name), { force: true });
    STAGE_NAMES.filter((later) => NEEDS[later] === name).forEach(forget);
  };
  const results = {};
  for (const name of STAGE_NAMES) {
    if (names.includes(name) || (names.includes('missing') && !existsSync(fileOf(name)))) {
      if (NEEDS[name] && !results[NEEDS[name]])
        throw new Error(`The stage "${name}" of ${project.title} needs "${NEEDS[name]}" first.`);
      console.error(`${project.title}: ${name}…`);
      forget(name);
      writeFileSync(fileOf(name), JSON.stringify(STAGES[name](workspace, project, results), null, 2));
    }
    if (existsSync(fileOf(name))) results[name] = JSON.parse(readFileSync(fileOf(name), 'utf8'));
  }
  return results;
}
