// One process runs both parts, so that Datagrok's tools are installed once.
import { describe } from 'node:test';
import { testScenarios } from '../support/scenarios.mjs';

describe("Datagrok's meaning", () => testScenarios([new URL('scenarios.mjs', import.meta.url)]));
describe('package tests under grok test', () => import('./package-tests.mjs'));
