// Runs beside the user's own reporters, and lists the failures for `self-heal doctor`.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');

module.exports = class DoctorReporter {
  failures = [];

  printsToStdio() {
    return false;
  }

  /** @param {import('@playwright/test/reporter').Suite} suite */
  onBegin(_config, suite) {
    this.suite = suite;
  }

  /** @param {import('@playwright/test/reporter').TestError} error */
  onError(error) {
    this.add('', error);
  }

  onEnd() {
    for (const test of this.suite?.allTests() ?? []) {
      if (test.outcome() !== 'unexpected') continue;
      const title = test.titlePath().filter(Boolean).join(' › ');
      const { errors, status } = test.results.at(-1);
      if (status === 'passed') this.add(title, { message: 'AssertionError: expected to fail, but passed' });
      // A test that runs out of time reports that first, and then what it was waiting for.
      for (const error of status === 'timedOut' && errors.length > 1 ? errors.slice(1) : errors)
        this.add(title, error);
    }
    writeFileSync(join(__dirname, 'failures.json'), JSON.stringify(this.failures));
  }

  /**
   * @param {string} test
   * @param {import('@playwright/test/reporter').TestError} error
   */
  add(test, { message, value, stack }) {
    this.failures.push({ test, error: message ?? value ?? '', trace: stack ?? '' });
  }
};
