// Lists the failures for `self-heal doctor`. Mocha takes one reporter only, and that one is the user's.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');

/** @this {import('mocha').Runner} */
exports.mochaGlobalSetup = function listFailures() {
  const failures = [];
  // In watch mode there is no runner yet.
  this.on?.('fail', (test, thrown) => {
    failures.push({
      test: test.fullTitle(),
      error: `${thrown.name ?? 'Error'}: ${thrown.message}`,
      trace: String(thrown.stack ?? ''),
      asserted: thrown.expected !== undefined,
    });
  });
  process.once('exit', () => writeFileSync(join(__dirname, 'failures.json'), JSON.stringify(failures)));
};
