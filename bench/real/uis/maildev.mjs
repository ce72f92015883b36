import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { kept } from '../labels.mjs';
import { fetchPackage } from '../packages.mjs';

const SUBJECTS = ['Barley has shipped', 'Invoice for cocoa', 'Flax is delayed', 'Price list for olives'];
const emails = SUBJECTS.map((subject, n) => ({
  id: `mail${n}`,
  subject,
  read: n > 1,
  text: `${subject}. See the order book.`,
  headers: { subject },
  time: `2024-03-1${n}T09:30:00Z`,
  date: `2024-03-1${n}T09:30:00Z`,
  from: [{ address: 'orders@example.com', name: 'Orders' }],
  to: [{ address: `${['riga', 'quito', 'dakar', 'perth'][n]}@example.com`, name: '' }],
}));

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { maildev: version },
  file: 'app/index.html',
  prepare: async (page) => {
    await page.route('**/app/email', (route) => route.fulfill({ json: emails }));
    await page.route('**/app/email/mail1', (route) => route.fulfill({ json: emails[1] }));
    await page.route('**/app/config', (route) =>
      route.fulfill({ json: { version, isOutgoingEnabled: true } }),
    );
    await page.evaluate(() => {
      window.io = () => ({ on() {}, emit() {} });
      document.documentElement.removeAttribute('ng-app'); // Started below, once every script is in.
    });
    const html = readFileSync(join(fetchPackage('maildev', version), 'app/index.html'), 'utf8');
    for (const [, url] of html.matchAll(/<script src="(.*?)"/g)) {
      if (!url.includes('socket.io')) await page.addScriptTag({ url });
    }
    await page.evaluate(() => {
      history.replaceState(null, '', '/maildev/app/index.html#/email/mail1');
      angular.bootstrap(document.documentElement, ['mailDevApp']);
    });
    await page.getByText('See the order book').first().waitFor({ state: 'attached' });
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'maildev-inbox',
  license: 'MIT',
  before: release('0.14.0'),
  after: release('2.1.0'),
  labels: [
    kept('brand', 'click', 'a.brand'),
    kept('search', 'type', '.search-input'),
    ['refresh', 'click', 'a[ng-click="refreshList()"]', 'a[title="Refresh emails"]'],
    ['clear-inbox', 'click', 'a[ng-click="deleteAll()"]', 'a[title="Delete all emails"]'],
    ['info', 'click', '.toolbar-right a', null],
    ...[0, 1, 3].map((n) => [
      `open-${n}`,
      'click',
      `a.email-mail${n}`,
      `.email-mail${n} a`,
      `.email-mail${n}`,
    ]),
    ...[1, 2].map((n) => kept(`subject-${n}`, 'read', `.email-mail${n} .title`)),
    ...[0, 2].flatMap((n) => [
      [`recipient-${n}`, 'read', `.email-mail${n} .subline-from`, `.email-mail${n} .title-subline`],
      [`time-${n}`, 'read', `.email-mail${n} .subline-time`, `.email-mail${n} .subline`],
    ]),
    ...['display', 'viewport'].map((menu) => kept(menu, 'click', `.dropdown-trigger[ng-click*="${menu}"]`)),
    kept('delete', 'click', 'a[ng-click="delete(item)"]'),
    ['relay', 'click', 'a[ng-click="relay(item)"]', '.dropdown-trigger[ng-click*="relay"]'],
    kept('download', 'click', '.email-toolbar > li > a:has-text("Download")'),
    kept('message', 'read', '.plain-text.panel-plain'),
  ],
};
