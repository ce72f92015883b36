// A corpus through the public API in a browser, and through the two peers on the very same pages.
import { healing, HealingError } from '../../dist/index.js';
import { show, withPage } from '../browser.mjs';
import { deleteAnswers, isRight, markAnswers, renameHooks, selectorOfAnswer } from '../conditions.mjs';
import { readScreens } from '../corpus.mjs';
import { generateScreens } from '../generated/screens.mjs';
import { scrapling } from '../peers/scrapling.mjs';
import { similo } from '../peers/similo.mjs';
import { enterProject } from '../project.mjs';
import { share, targets } from '../table.mjs';
import { median } from '../timing.mjs';

/** @import { Page } from '@playwright/test' */
/** @import { Case, Screen } from '../corpus.mjs' */
/** @typedef {'right' | 'wrong' | 'refused'} Answer */
/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(page: Page, id: string, label: Case, number: number) => Promise<unknown>} remember
 * @property {(page: Page, id: string, label: Case) => Promise<Answer>} answer
 */

const CONDITIONS = ['released', 'renamed', 'deleted'];
/** The pages are frozen, so there is nothing to wait for. */
const timeout = 1;

/** @type {() => Contender} */
function selfHeal() {
  const inTest = (id, mode, body) => {
    healing.configure({ mode });
    return healing.test({ file: `corpus/${id}.test.js`, title: 'anchor' }, body);
  };
  return {
    name: 'self-heal',
    async remember(page, id, { action }) {
      const selector = await page.evaluate(selectorOfAnswer);
      await inTest(id, 'heal', () => healing.anchor(page, 'target', { selector, action, timeout }));
    },
    async answer(page, id, { action }) {
      try {
        // With no selector, the fingerprint is all that the matcher has.
        const found = await inTest(id, 'frozen', () => healing.anchor(page, 'target', { action, timeout }));
        return (await page.evaluate(isRight, [await found.elementHandle(), action])) ? 'right' : 'wrong';
      } catch (error) {
        if (error instanceof HealingError) return 'refused';
        throw error;
      }
    },
  };
}

/** @type {(peer: ReturnType<typeof similo>) => Contender} */
function contenderOf(peer) {
  const memories = new Map();
  return {
    name: peer.name,
    // Neither peer sees into shadow roots.
    remember: async (page, id, _, number) =>
      number >= 0 && memories.set(id, await peer.remember(page, number)),
    async answer(page, id, { action }) {
      const { number } = memories.has(id) ? await peer.find(page, memories.get(id)) : { number: null };
      if (number === null) return 'refused';
      return (await page.evaluate(isRight, [number, action])) ? 'right' : 'wrong';
    },
  };
}

/** @type {(page: Page, screen: Screen, contenders: Contender[]) => AsyncGenerator<object>} */
async function* answersOn(page, screen, contenders) {
  const idOf = (/** @type {Case} */ label) => `${screen.name}-${screen.cases.indexOf(label)}`;
  await show(page, screen.before);
  for (const label of screen.cases) {
    const number = await page.evaluate(markAnswers, [label.before]);
    await Promise.all(contenders.map((contender) => contender.remember(page, idOf(label), label, number)));
  }
  for (const condition of CONDITIONS) {
    const cases = screen.cases.filter(({ after }) => after !== null || condition === 'deleted');
    for (const label of cases) {
      if (label === cases[0] || condition === 'deleted') await show(page, screen.after);
      if (label === cases[0] && condition === 'renamed') await page.evaluate(renameHooks);
      await page.evaluate(markAnswers, label.after === null ? [] : [label.after, ...label.also]);
      if (condition === 'deleted') await page.evaluate(deleteAnswers);
      const answers = await Promise.all(
        contenders.map((contender) => contender.answer(page, idOf(label), label)),
      );
      yield* answers.map((answer, index) => ({
        by: contenders[index].name,
        condition,
        answer,
        of: `${screen.name}/${label.id}`,
      }));
    }
  }
}

/** Each case has a registry file of its own, so these sizes include a file's header. */
function registrySizes(/** @type {ReturnType<typeof enterProject>} */ project) {
  return Object.values(project.files('.self-heal/registry/corpus')).map((json) => Buffer.byteLength(json));
}

function tables(source, answers, sizes) {
  const among = (by, condition) => answers.filter((it) => it.by === by && it.condition === condition);
  const count = (by, condition, answer) => among(by, condition).filter((it) => it.answer === answer).length;
  const figure = (by, condition, answer) => share(count(by, condition, answer), among(by, condition).length);
  const pair = (by, condition) => `${figure(by, condition, 'right')} / ${figure(by, condition, 'wrong')}`;
  const target = (condition, answer, target, holds) => ({
    measure: `\`${condition}\`, ${answer}, through \`healing.anchor\``,
    result: figure('self-heal', condition, answer),
    from: `${among('self-heal', condition).length} cases`,
    target,
    met: holds(count('self-heal', condition, answer) / among('self-heal', condition).length),
  });
  const wrong = answers.filter(({ by, answer }) => by === 'self-heal' && answer === 'wrong');
  return [
    {
      title: `Accuracy in a browser, on ${source}`,
      columns: ['Matcher', '`released` right / wrong', '`renamed` right / wrong', '`deleted` refused'],
      rows: [...new Set(answers.map(({ by }) => by))].map((by) => [
        by,
        pair(by, 'released'),
        pair(by, 'renamed'),
        figure(by, 'deleted', 'refused'),
      ]),
    },
    targets('The public API and the registry', [
      target('released', 'right', 'at least 90%', (part) => part >= 0.9),
      target('released', 'wrong', 'at most 3%', (part) => part <= 0.03),
      target('deleted', 'refused', 'at least 90%', (part) => part >= 0.9),
      {
        measure: 'Registry bytes for a fingerprint, median',
        result: String(median(sizes)),
        from: `${sizes.length} files, the largest ${Math.max(...sizes)}`,
        target: 'at most 2 KB',
        met: median(sizes) <= 2048,
      },
    ]),
    {
      title: "self-heal's wrong answers",
      columns: ['Case', 'Condition'],
      rows: wrong.map(({ of, condition }) => [of, condition]),
    },
  ];
}

/** @param {import('../run.mjs').Options} options */
export default async function accuracy({ quick, corpus, peers: withPeers }) {
  const all = corpus ? readScreens(corpus) : generateScreens('1');
  const screens = quick ? all.map((screen) => ({ ...screen, cases: screen.cases.slice(0, 1) })) : all;
  const peers = withPeers ? [similo(), scrapling()] : [];
  try {
    const project = enterProject();
    return await withPage(async (page) => {
      const contenders = [selfHeal(), ...peers.map(contenderOf)];
      const answers = [];
      for (const screen of screens) {
        console.error(`  ${screen.name}`);
        for await (const answer of answersOn(page, screen, contenders)) answers.push(answer);
      }
      return tables(
        `${screens.length} ${corpus ? 'screens of the corpus' : 'generated screens'}`,
        answers,
        registrySizes(project),
      );
    });
  } finally {
    for (const peer of peers) peer.close();
  }
}
