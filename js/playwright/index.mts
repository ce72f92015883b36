// Node cannot find the names of `@playwright/test` through the CommonJS entry, so ESM has its own.
export * from '@playwright/test';
export { test, test as default, withHealing } from './fixture.js';
