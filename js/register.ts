// `self-heal/register`, for `NODE_OPTIONS="--require self-heal/register" grok test`.
// Every Node process under that command loads it, and it acts only in the runner itself.
import { existsSync, realpathSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const [, script = '', command] = process.argv;
const program = isMainThread && command === 'test' && existsSync(script) ? realpathSync(script) : '';

if (/[\\/]bin[\\/]grok\.js$/.test(program)) {
  // The runner also starts Node in folders from which our package's name does not resolve.
  const options = process.env.NODE_OPTIONS?.replace(/(?<=[ =])self-heal\/register(?= |$)/, () =>
    JSON.stringify(__filename),
  );
  if (options) process.env.NODE_OPTIONS = options;
  (require('./datagrok/runner.js') as typeof import('./datagrok/runner.js')).joinRunner(program);
}
