// Every row of the healing policy, through real Playwright and Chromium.
import { testScenarios } from '../support/scenarios.mjs';

const modules = [
  'picking',
  'expectations',
  'checks',
  'waits',
  'negations',
  'first-match',
  'timing',
  'locators',
  'call-first',
  'backlog',
  'effects',
  'absence',
  'blind',
  'handles',
  'components',
  'polling',
];
await testScenarios(
  modules.map((name) => new URL(`scenarios/${name}.mjs`, import.meta.url)),
  { ignore: ['#ignored'] },
);
