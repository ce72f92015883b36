// What the real tab scorer says about each launcher of the lab, in each state.
import { addon } from '../dist/native.js';
import { STATES } from './site/shell/states.js';
import { LAUNCHERS, tabsOf } from './site/tab-launchers.js';

const ORIGIN = 'http://127.0.0.1';

/** @param {import('./site/tab-launchers.js').LabTab} tab */
const justOpened = ({ path, title, titleDelay }) => ({
  url: `${ORIGIN}/${path}`,
  title: titleDelay ? '' : title,
  openerUrl: `${ORIGIN}/tab-lab/`,
});

/** @param {import('./site/tab-launchers.js').Launcher} launcher @param {import('./site/shell/states.js').State} state */
function verdictOf(launcher, state) {
  const { band, score, explanation } = addon().compareTabs(
    justOpened(launcher.recorded),
    tabsOf(launcher, state).map(justOpened),
  );
  return { band, score, explanation };
}

/** By launcher, then by state. */
export function tabVerdicts() {
  const byState = (launcher) =>
    Object.fromEntries(STATES.map((state) => [state, verdictOf(launcher, state)]));
  return Object.fromEntries(LAUNCHERS.map((launcher) => [launcher.id, byState(launcher)]));
}
