// Draws docs/images/review.svg from what `self-heal review` really prints. It needs a build, and Python 3.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IMPORT, says, spec, startApp, Suite } from '../js-tests/repair/suite.mjs';
import { inTerminal } from '../js-tests/repair/terminal.mjs';
import { root } from './shell.mjs';

const [COLUMN, ROW, MARGIN] = [8.5, 20, 18];
/** The terminal's codes for bold, dim, red, green and cyan. @type {Record<string, string>} */
const STYLES = {
  1: 'font-weight="bold" fill="#ffffff"',
  2: 'fill="#9198a1"',
  31: 'fill="#ff8a80"',
  32: 'fill="#7ee787"',
  36: 'fill="#79c0ff"',
};

/** @param {string} caption */
const toolbar = (caption) =>
  `<h1>Thread</h1>\n<button class="tool">Print</button>\n<button class="tool main" data-says="Sent">${caption}</button>\n`;

/** @returns {Promise<string>} */
async function review() {
  const app = await startApp({ '/': toolbar('Reply') });
  const steps = ["await page.getByRole('button', { name: 'Reply' }).click();", says('Sent')];
  const suite = Suite.create(app, {
    'src/toolbar.html': app.pages['/'],
    'tests/inbox.spec.js': IMPORT + spec('answers a mail', '/', ...steps),
    'tests/thread.spec.js': IMPORT + spec('answers in a thread', '/', ...steps),
  });
  await suite.record();
  suite.write({ 'src/toolbar.html': (app.pages['/'] = toolbar('Comment')) });
  suite.git('commit', '--quiet', '--all', '--message', 'Call a reply a comment');
  await suite.failures([], { PATIENCE_MS: '3000' });
  await suite.json(['run'], { PATIENCE_MS: '3000' });
  const { raw } = await inTerminal(suite, ['review'], ['a']);
  return raw.slice(0, raw.lastIndexOf('\r\n\r\n'));
}

/** One line of terminal output as SVG text, with its length. @param {string} line */
function typeset(line) {
  const [first = '', ...rest] = line.split('\x1b[');
  const pieces = rest.map((piece) => /** @type {string[]} */ (piece.match(/^(\d+)m(.*)/)).slice(1));
  const spans = [['0', first], ...pieces].filter(([, text]) => text);
  const markup = spans.map(([code = '', text = '']) => {
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return STYLES[code] ? `<tspan ${STYLES[code]}>${escaped}</tspan>` : escaped;
  });
  return { markup: markup.join(''), length: spans.map(([, text]) => text).join('').length };
}

const lines = ['$ npx self-heal review', ...(await review()).split('\r\n')].map(typeset);
const width = Math.ceil(Math.max(...lines.map(({ length }) => length)) * COLUMN) + 2 * MARGIN;
const height = lines.length * ROW + 2 * MARGIN;
const texts = lines.map(
  ({ markup }, row) =>
    `<text x="${MARGIN}" y="${MARGIN + 14 + row * ROW}" xml:space="preserve">${markup}</text>`,
);
writeFileSync(
  join(root, 'docs/images/review.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="100%" height="100%" rx="8" fill="#161b22"/>
<g font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#e6edf3">
${texts.join('\n')}
</g>
</svg>
`,
);
