// Runs the command in a real pseudo-terminal, and types at it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { inheritedEnv } from '../support/environment.mjs';
import { executable } from '../support/executable.mjs';

const PTY = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
const PROMPT = '[q]uit';

/** Presses one of `keys` at each prompt. `raw` is all that the terminal got, and `screen` its plain text. */
export async function inTerminal(suite, args, keys) {
  const env = { ...inheritedEnv(), ...suite.env, TERM: 'xterm-256color', NO_COLOR: undefined };
  const child = spawn('python3', ['-c', PTY, executable, ...args], { cwd: suite.root, env, timeout: 60_000 });
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r\n', '\n');
  let [raw, pressed] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
    if (screen().split(PROMPT).length - 1 > pressed && pressed < keys.length) {
      // The terminal leaves line mode just after the prompt, and would echo a key that came sooner.
      setTimeout((key) => child.stdin.write(key), 200, keys[pressed++]);
    }
  });
  const [status] = await once(child, 'close');
  return { status, raw, screen: screen() };
}
