// Loaded by a project's Playwright config, to put the answer key to use without an edit to the tests.
// Without `edits`, each call takes the maintainers' selector. With them, each call that takes one of
// ours first notes whether the maintainers' selector finds the same element.
const { appendFileSync } = require('node:fs');

/** @type {{ key: [string, string][], edits?: { id: string, old: string, new: string }[], log: string }} */
const { key, edits, log } = JSON.parse(process.env.WATCH);
const note = (/** @type {object} */ line) => appendFileSync(log, `${JSON.stringify(line)}\n`);

/** What redaction leaves in an edit for a text that the test typed. */
const MASK = /‹[^‹›]*›/g;

/** Replaces `part` where it is no piece of a longer name. Its masks stand for any text, which is kept. */
function swap(/** @type {string} */ selector, /** @type {[string, string]} */ [part, replacement]) {
  const pieces = part.split(MASK).map((piece) => piece.replace(/[^\w\s]/g, '\\$&'));
  const escaped = pieces.join('([^"]+)');
  const whole = `${/^\w/.test(part) ? '(?<![\\w-])' : ''}${escaped}${/\w$/.test(part) ? '(?![\\w-])' : ''}`;
  return selector.replace(new RegExp(whole, 'g'), (_, ...typed) =>
    replacement.replace(MASK, () => typed.shift()),
  );
}

/** Notes each change of the key that a selector of the old tests meets. */
function noteChanges(/** @type {string} */ selector) {
  for (const change of key) if (swap(selector, change) !== selector) note({ was: change[0] });
}

/** Runs in the page. A wrapper or a child with the same text takes the same click and shows the same. */
function areSame(_, [ours, theirs]) {
  const text = ({ textContent }) => textContent.replace(/\s+/g, ' ').trim();
  const isSame = (a, b) => (a.contains(b) || b.contains(a)) && text(a) === text(b);
  return ours.length === theirs.length && ours.every((element, index) => isSame(element, theirs[index]));
}

/** An edit names a lone selector, or calls such as `getByRole(…)`. Gives the selector that Playwright makes of it. */
function spelled(frame, /** @type {string} */ locator) {
  return /^(getBy\w+|locator)\(/.test(locator)
    ? new Function('frame', `return frame.${locator}._selector`)(frame)
    : locator;
}

let spelledEdits;
const judged = new Set();
let judging = false;

/** `scope` is the frame or the element that the call searches. */
async function judge(scope, /** @type {string} */ selector) {
  spelledEdits ??= edits.map(({ id, ...edit }) => ({
    id,
    old: spelled(scope, edit.old),
    new: spelled(scope, edit.new),
  }));
  const used = spelledEdits.filter((edit) => swap(selector, [edit.new, '']) !== selector);
  const before = used.reduce((text, edit) => swap(text, [edit.new, edit.old]), selector);
  noteChanges(before);
  if (used.length === 0 || judged.has(selector)) return;
  const maintainers = key.reduce(swap, before);
  await scope.waitForSelector(selector, { state: 'attached', timeout: 2000 });
  const [ours, theirs] = await Promise.all([scope.$$(selector), scope.$$(maintainers)]);
  if (ours.length === 0 || theirs.length === 0) return;
  const same = await ours[0].evaluate(areSame, [ours, theirs]);
  judged.add(selector);
  for (const { id } of used) note({ id, same, selector, maintainers });
}

module.exports = function watchSelectors({ chromium }) {
  // Every call of a page, a locator or an assertion passes through here with its whole selector.
  const connection = chromium._connection;
  const send = connection.sendMessageToServer.bind(connection);
  connection.sendMessageToServer = async (scope, method, params, ...rest) => {
    if (typeof params?.selector !== 'string' || judging) return send(scope, method, params, ...rest);
    if (edits) {
      judging = true;
      // The element may be absent, as for a check that it is gone. A later call can still tell.
      await judge(scope, params.selector).catch(() => {});
      judging = false;
      return send(scope, method, params, ...rest);
    }
    noteChanges(params.selector);
    return send(scope, method, { ...params, selector: key.reduce(swap, params.selector) }, ...rest);
  };
};
