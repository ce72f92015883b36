// Pages that break a careless script. Each wraps a toolbar that the tests click in.

const after = (script) => (toolbar) => `${toolbar}<script>${script}</script>`;
const policy = (directives) => ({ headers: { 'content-security-policy': directives } });

/** `prepare` runs before the page loads, and `isFramed` puts the page in a frame from another site. */
export const ODDITIES = {
  'a strict Content-Security-Policy': policy("default-src 'none'"),
  'Trusted Types': policy("require-trusted-types-for 'script'; trusted-types 'none'"),
  'JSON, Node and Math.random replaced': {
    html: after(`JSON.stringify = JSON.parse = () => 'no'; Array.prototype.toJSON = () => 'no';
      window.NodeFilter = null; Math.random = () => 0; window.Node = function () {};`),
  },
  "an old library's additions to the built-ins": {
    html: after(`Object.prototype.extra = 'x'; Array.prototype.each = function () {};
      Array.prototype.entries = function () { return this; }; Array.from = (list) => [].slice.call(list);
      String.prototype.startsWith = function (start) { return this.indexOf(start) === 0; };`),
  },
  'a MutationObserver that sees nothing': {
    html: after(
      'window.MutationObserver = class { observe() {} disconnect() {} takeRecords() { return []; } };',
    ),
  },
  'timers that never fire': {
    html: after(`window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
      Date.now = () => 0; window.performance = { now: () => 0 };`),
  },
  "Playwright's clock, paused": {
    async prepare(page) {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(3_600_000);
    },
  },
  'a form whose inputs hide its own properties': {
    html(toolbar) {
      const names = 'id children childNodes firstChild nextSibling attributes localName tagName className';
      const inputs = names.split(' ').map((name) => `<input name="${name}" aria-label="${name}">`);
      const images = ['title', 'activeElement', 'grok', 'DG'].map((name) => `<img name="${name}" alt="">`);
      return `<form id="order">${inputs.join('')}${toolbar}</form>${images.join('')}`;
    },
  },
  'a frame from another site': { isFramed: true },
  'constant animation': {
    html: (toolbar) => `${toolbar}<p id="tick"></p><p style="animation: spin 1s infinite; width: 1em">x</p>
      <style>@keyframes spin { to { rotate: 1turn } }</style>
      <script>setInterval(() => (tick.innerHTML = '<b>' + Date.now() + '</b>'), 10)</script>`,
  },
  'lone surrogates': {
    html: after(`document.title = '\\ud83d';
      for (const button of document.querySelectorAll('button')) {
        button.append(' \\ud83d');
        button.title = '\\udc00';
        button.setAttribute('data-long', 'é' + '🧾'.repeat(400));
      }`),
  },
};
