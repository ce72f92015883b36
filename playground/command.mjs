// Serves, toggles or exports the playground. `self-heal playground` checks the arguments and starts this.
import { parseArgs } from 'node:util';
import { exportPlayground } from './export.mjs';
import { HOST, startPlayground } from './server.mjs';
import { STATE_NAMES, isState } from './site/shell/states.js';

const TEXT = { type: 'string' };

/** @typedef {{ port: string, state?: string, export?: string, base?: string }} Options */
/** @typedef {{ result: object, sentence: string }} Done */

/** @param {Options} options @returns {Promise<Done>} */
async function serve({ port, state = 'off' }) {
  const { url } = await startPlayground({ port: Number(port), state }).catch((error) => {
    if (error.syscall !== 'listen') throw error;
    throw new Error(
      `cannot listen on port ${port} (${error.code}).\nChoose another with --port; 0 takes a free one.`,
    );
  });
  return {
    result: { url, state },
    sentence: `The playground is at ${url}/ (${STATE_NAMES[state]}). Ctrl+C stops it.`,
  };
}

/** @param {Options} options @returns {Promise<Done>} */
async function toggle({ port, state: wanted }) {
  const url = `http://${HOST}:${port}`;
  const askFlag = (/** @type {RequestInit} */ request = {}) =>
    fetch(`${url}/flag`, { ...request, signal: AbortSignal.timeout(10_000) }).then((response) =>
      response.json(),
    );
  const { state: current } = await askFlag().catch(() => ({}));
  if (!isState(current)) {
    throw new Error(
      `no playground answers at ${url}.\nStart one with \`npx self-heal playground\`, or give its --port.`,
    );
  }
  const { state, error } = await askFlag({
    method: 'PUT',
    body: wanted ?? (current === 'off' ? 'on' : 'off'),
  });
  if (error) throw new Error(error);
  return { result: { url, state }, sentence: `The shared flag is now ${state} (${STATE_NAMES[state]}).` };
}

/** @param {Options} options @returns {Done} */
function write({ export: folder, base, state }) {
  const files = exportPlayground(folder, { base, state });
  return {
    result: { folder, files },
    sentence: `Wrote ${files} files to ${folder}. Serve them over HTTPS or on localhost.`,
  };
}

try {
  const { values, positionals } = parseArgs({
    options: {
      port: { ...TEXT, default: '4747' },
      state: TEXT,
      export: TEXT,
      base: TEXT,
      json: { type: 'boolean' },
    },
    allowPositionals: true,
  });
  const [verb, state = values.state] = positionals;
  if (verb && verb !== 'toggle')
    throw new Error(`"${verb}" is no command.\nUse toggle, --export DIR, or nothing to serve.`);
  const command = verb ? toggle : values.export === undefined ? serve : write;
  const { result, sentence } = await command({ ...values, state });
  console.log(values.json ? JSON.stringify(result) : sentence);
} catch (error) {
  console.error(`self-heal: ${error.message}`);
  process.exitCode = 2;
}
