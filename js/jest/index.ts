// `self-heal/jest`: a `testEnvironment`. It is jest-puppeteer's where that has started a browser, and else Node's.
import { withHealing, type EnvironmentClass } from './environment.js';

const base = process.env.PUPPETEER_WS_ENDPOINTS ? 'jest-environment-puppeteer' : 'jest-environment-node';

export const TestEnvironment: EnvironmentClass = withHealing(require(base).TestEnvironment);
export { TestEnvironment as default, withHealing };
export type { Environment, EnvironmentClass } from './environment.js';
