// Scores the kept results of the stages against the answer key.
import { duration, share } from '../table.mjs';
import { TIMEOUT_MS, verdictOn } from './stages.mjs';
import { failed, passed } from './workspace.mjs';

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);

/** The tests and edits of each kind in one project's results. */
function score({ before, after, key, record, upgrade, repair, review, verify }) {
  const green = [...passed(record), ...passed(before)];
  const broken = failed(after).filter((title) => passed(record).includes(title));
  const byLocators = broken.filter((title) => [...passed(verify), ...passed(key)].includes(title));
  const byOthers = broken.filter((title) => !byLocators.includes(title));
  const among = (titles, result) => titles.filter((title) => passed(result).includes(title));
  const edits = (state, verdict) =>
    review.edits.filter((edit) => edit.state === state && verdictOn(edit, review.notes) === verdict);
  const changes = new Set([...review.notes, ...key.notes].flatMap(({ was }) => was ?? [])).size;
  // A test that no selector makes pass has a green run only on the old release.
  const greenRuns = [after, verify, key, before, record]
    .flatMap(({ tests }) => tests)
    .filter(({ status }) => status === 'passed');
  const greenMs = (titles) => sum(titles.map((title) => greenRuns.find((it) => it.title === title).ms));
  return {
    green,
    byLocators,
    byOthers,
    inRun: among(byLocators, upgrade),
    afterwards: among(byLocators, verify),
    othersPassed: among(byOthers, upgrade),
    harmed: [
      ...new Set([
        ...passed(before),
        ...among(failed(upgrade), after),
        ...failed(verify).filter((title) => !broken.includes(title)),
      ]),
    ],
    right: [...edits('repaired', 'right'), ...edits('proposed', 'right')],
    wrong: edits('repaired', 'wrong'),
    unjudged: edits('repaired', 'unjudged'),
    questions: review.answers,
    rejected: review.answers.filter(({ accepted }) => !accepted),
    changes,
    repairMs: repair.cost.wallMs,
    suiteMs: greenMs(green),
    allowedMs: 3 * greenMs(broken) + changes * TIMEOUT_MS,
  };
}

const total = (scores, /** @type {string} */ field) => sum(scores.map((it) => it[field].length));
const count = (/** @type {string} */ field) => (scores) => total(scores, field);
const ofBroken = (/** @type {string} */ field) => (scores) =>
  share(total(scores, field), total(scores, 'byLocators'));
const time = (/** @type {string} */ field) => (scores) => duration(sum(scores.map((it) => it[field])));

const MEASURES = {
  'Tests that pass on the old release': count('green'),
  'Broken by locators alone': count('byLocators'),
  '… pass in the first run': ofBroken('inRun'),
  '… pass with healing off, after `run --write` and `review`': ofBroken('afterwards'),
  'Broken by other causes': count('byOthers'),
  '… pass with us': count('othersPassed'),
  'Pass without us, and fail with us': count('harmed'),
  "Edits on the maintainers' element": count('right'),
  'Edits written on another element': count('wrong'),
  'Edits written that the key cannot judge': count('unjudged'),
  'Changes to the app that the tests meet': (scores) => sum(scores.map(({ changes }) => changes)),
  'Questions asked': count('questions'),
  '… rejected': count('rejected'),
  'One green run of the suite': time('suiteMs'),
  '`run --write`': time('repairMs'),
  'Three green runs of the broken tests, and a timeout for each change': time('allowedMs'),
};

/** What went short, by name. */
function shortfalls(it) {
  const without = (titles, others) => titles.filter((title) => !others.includes(title));
  const described = (edits) => edits.map((edit) => `\`${edit.old}\` to \`${edit.new}\``);
  return Object.entries({
    'Fails in the first run': without(it.byLocators, it.inRun),
    'Fails after the review': without(it.byLocators, it.afterwards),
    'Broken by another cause, and passes': it.othersPassed,
    'Fails only with us': it.harmed,
    'Wrong edit': described(it.wrong),
    'Edit not judged': described(it.unjudged),
    Rejected: it.rejected.map(({ question }) => question),
  }).flatMap(([kind, names]) => names.map((name) => [kind, name]));
}

/**
 * @param {{ project: import('./stages.mjs').Project, results: object }[]} upgrades
 * @returns {import('../table.mjs').Table[]}
 */
export function tablesOf(upgrades) {
  const scores = upgrades.map(({ results }) => score(results));
  const names = upgrades.map(
    ({ project }) => `${project.title} ${project.old.version} to ${project.new.version}`,
  );
  return [
    {
      title: "Real suites across their app's upgrade",
      columns: ['Measure', ...names, 'All'],
      rows: Object.entries(MEASURES).map(([name, measure]) => [
        name,
        ...scores.map((it) => measure([it])),
        measure(scores),
      ]),
    },
    {
      title: 'Shortfalls',
      columns: ['Project', 'Kind', 'Test, edit or question'],
      rows: scores.flatMap((it, index) =>
        shortfalls(it).map((row) => [upgrades[index].project.title, ...row]),
      ),
    },
  ];
}
