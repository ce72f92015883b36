import { actions, button, card, columns, hint } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { openTab } from '../shell/openers.js';
import { state, switchedOn } from '../shell/state.js';
import { save } from '../shell/storage.js';
import { LAUNCHERS, tabsOf } from '../tab-launchers.js';
// Written by the Rust scorer when the playground starts or is exported.
import verdicts from '../tab-verdicts.js';

/** @typedef {import('../tab-launchers.js').Launcher} Launcher */

/** @param {Launcher} launcher */
async function launch(launcher) {
  if (switchedOn('front')) await openTab('tabs/advert/');
  const tabs = tabsOf(launcher, state);
  // Not in the URL, which would change a second thing about the tab.
  save('lab-tabs', tabs);
  for (const { path } of tabs) await openTab(path);
}

/** @param {Launcher} launcher */
function verdictOf({ id }) {
  const { band, score, explanation } = verdicts[id][state];
  const outcome = ['HIGH', 'MID'].includes(band) ? 'heals' : 'refuses';
  return h(`p#verdict-${id}`, h(`span.outcome.${outcome}`, `${band} ${score.toFixed(2)}`), ' ', explanation);
}

const describe = ({ path, title }) => h('li', h('code', `/${path}`), ` “${title}”`);

/** @param {Launcher} launcher */
const launcherCard = (launcher) =>
  card(
    launcher.change,
    hint('Recorded'),
    h('ul.tab-list', describe(launcher.recorded)),
    hint('Opens now'),
    h('ul.tab-list', tabsOf(launcher, state).map(describe)),
    verdictOf(launcher),
    actions(button(`#launch-${launcher.id}`, 'Launch', { onclick: () => launch(launcher) })),
  );

showPage(columns(LAUNCHERS.map(launcherCard)));
