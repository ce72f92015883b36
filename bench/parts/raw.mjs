// What watching raw look-ups costs the application's own queries, and the test's evaluations.
import { healing } from '../../dist/index.js';
import { show, withPage } from '../browser.mjs';
import { enterProject } from '../project.mjs';
import { duration } from '../table.mjs';
import { interleaved, timed } from '../timing.mjs';

const ROWS = 300;
const EVALUATIONS = 20;

/** The application. Each workload gives the milliseconds that it took. */
function application() {
  const body = document.querySelector('tbody');
  const timing = (turns, work) => () => {
    const start = performance.now();
    for (let turn = 0; turn < turns; turn++) work(turn);
    return performance.now() - start;
  };
  const redraw = (turn) => {
    for (const row of body.querySelectorAll('tr')) {
      row.querySelector('.count').textContent = turn;
      row.querySelector('button').classList.toggle('on');
    }
    return body.offsetHeight;
  };
  window.workloads = {
    redraw: timing(3, redraw),
    byClass: timing(100_000, () => document.querySelector('.total')),
    byId: timing(100_000, () => document.querySelector('#title')),
    shared: timing(100_000, () => document.querySelector('#save')),
  };
}

const WORKLOADS = {
  redraw: `redraws a table of ${ROWS} rows, with two queries a row`,
  byClass: 'only queries a class',
  byId: 'only queries an id',
  shared: 'only queries an id that the function names too',
};

const row = (_, n) => `<tr><td>Item ${n}</td><td class="count">0</td><td><button>Edit</button></td></tr>`;
const HTML = `<h1 id="title">Stock</h1><button id="save">Save</button><table><tbody>
  ${Array.from({ length: ROWS }, row).join('')}</table><p class="total">Total</p><script>(${application})()</script>`;

/** @param {import('../run.mjs').Options} options */
export default async function raw({ quick }) {
  enterProject();
  healing.configure({ mode: 'heal' });
  const rounds = quick ? 3 : 21;
  return withPage(async (page) => {
    await show(healing.attach(page), HTML);
    /** @type {(title: string, measure: () => Promise<number>, per?: number) => Promise<string[]>} */
    const compare = async (title, measure, per = 1) => {
      const watched = () => healing.test({ file: 'raw.test.js', title }, measure);
      const times = await interleaved(rounds, { plain: measure, watched });
      const ratio = `${(times.watched / times.plain).toFixed(2)}x`;
      return [title, duration(times.plain / per), duration(times.watched / per), ratio];
    };
    const rows = [];
    for (const [name, what] of Object.entries(WORKLOADS)) {
      const during = () =>
        page.evaluate((it) => document.querySelector('#save') && window.workloads[it](), name);
      rows.push(await compare(`During a watched function, the application ${what}`, during));
    }
    const afterwards = async () => {
      await page.evaluate(() => document.querySelector('#save').id);
      return page.evaluate(() => window.workloads.byId());
    };
    rows.push(await compare('After it, the application only queries an id', afterwards));
    const repeated = (/** @type {() => unknown} */ inPage) => () =>
      timed(async () => {
        for (let n = 0; n < EVALUATIONS; n++) await page.evaluate(inPage);
      });
    rows.push(
      await compare(
        'One evaluate without a query',
        repeated(() => document.title),
        EVALUATIONS,
      ),
    );
    const querying = repeated(() => document.querySelector('#save').id);
    rows.push(await compare('One evaluate with a recorded query', querying, EVALUATIONS));
    return [{ title: 'Raw look-ups', columns: ['Work', 'Without self-heal', 'With it', 'Ratio'], rows }];
  });
}
