// `self-heal/playwright`: all of `@playwright/test`, with a `test` whose locators heal.
export * from '@playwright/test';
export { test, test as default, withHealing } from './fixture.js';
