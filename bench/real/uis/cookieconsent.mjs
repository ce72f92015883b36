import { kept } from '../labels.mjs';

const TEXT = {
  title: 'Cookie preferences',
  all: 'Accept all',
  none: 'Reject all',
  save: 'Save choices',
  close: 'Close',
  headers: { name: 'Name', purpose: 'Purpose' },
  sections: [
    {
      title: 'How we use cookies',
      description: 'Read the <a href="/privacy" class="cc-link">privacy policy</a>.',
    },
    { title: 'Necessary', description: 'Keeps your basket.', category: 'necessary' },
    {
      title: 'Analytics',
      description: 'Counts visits.',
      category: 'analytics',
      cookies: [
        { name: 'visit', purpose: 'Tells visits apart' },
        { name: 'source', purpose: 'Notes the referring site' },
      ],
    },
    { title: 'Marketing', description: 'Chooses offers.', category: 'marketing' },
    {
      title: 'More information',
      description: 'Questions? <a href="/contact" class="cc-link">Contact us</a>.',
    },
  ],
};

/**
 * Runs in the page.
 * @param {typeof TEXT} text
 */
function openSettings(text) {
  const consent = initCookieConsent();
  const settings_modal = {
    title: text.title,
    accept_all_btn: text.all,
    reject_all_btn: text.none,
    save_settings_btn: text.save,
    close_btn_label: text.close,
    cookie_table_headers: Object.entries(text.headers).map(([key, header]) => ({ [key]: header })),
    blocks: text.sections.map(({ title, description, category, cookies }) => ({
      title,
      description,
      cookie_table: cookies,
      toggle: category && {
        value: category,
        enabled: category === 'necessary',
        readonly: category === 'necessary',
      },
    })),
  };
  consent.run({
    current_lang: 'en',
    autorun: false,
    hide_from_bots: false,
    languages: { en: { consent_modal: {}, settings_modal } },
  });
  consent.showSettings(100);
}

/**
 * Runs in the page.
 * @param {typeof TEXT} text
 */
async function openPreferences(text) {
  const preferencesModal = {
    title: text.title,
    acceptAllBtn: text.all,
    acceptNecessaryBtn: text.none,
    savePreferencesBtn: text.save,
    closeIconLabel: text.close,
    sections: text.sections.map(({ title, description, category, cookies }) => ({
      title,
      description,
      linkedCategory: category,
      cookieTable: cookies && { headers: text.headers, body: cookies },
    })),
  };
  await CookieConsent.run({
    autoShow: false,
    hideFromBots: false,
    categories: { necessary: { enabled: true, readOnly: true }, analytics: {}, marketing: {} },
    language: { default: 'en', translations: { en: { consentModal: {}, preferencesModal } } },
  });
  CookieConsent.showPreferences();
}

/** @type {(version: string, script: string, open: (text: typeof TEXT) => unknown) => import('../freeze.mjs').Release} */
const release = (version, script, open) => ({
  packages: { 'vanilla-cookieconsent': version },
  assets: ['vanilla-cookieconsent/dist/cookieconsent.css', `vanilla-cookieconsent/dist/${script}`],
  body: '<h1>Grain shop</h1>',
  prepare: async (page) => {
    await page.evaluate(open, TEXT);
    await page.getByRole('button', { name: 'Analytics' }).click();
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'cookieconsent-preferences',
  license: 'MIT',
  before: release('2.9.2', 'cookieconsent.js', openSettings),
  after: release('3.1.0', 'cookieconsent.umd.js', openPreferences),
  labels: [
    kept('title', 'read', 'h2:text-is("Cookie preferences")'),
    kept('close', 'click', 'button[aria-label="Close"]'),
    ['accept-all', 'click', '#s-all-bn', '.pm [data-role="all"]'],
    ['reject-all', 'click', '#s-rall-bn', '.pm [data-role="necessary"]'],
    ['save', 'click', '#s-sv-bn', '.pm [data-role="save"]'],
    kept('introduction', 'read', ':text-is("How we use cookies")'),
    ...['privacy', 'contact'].map((path) => kept(path, 'click', `a[href="/${path}"]`)),
    ...['Necessary', 'Analytics', 'Marketing'].map((name) =>
      kept(`expand-${name}`, 'click', `button:text-is("${name}")`),
    ),
    ...['analytics', 'marketing'].map((name) => [
      ...kept(`allow-${name}`, 'click', `input[value="${name}"]`),
      `label:has(input[value="${name}"])`,
    ]),
    kept('analytics-description', 'read', ':text-is("Counts visits.")'),
    kept('column-purpose', 'read', 'th:text-is("Purpose")'),
    kept('first-cookie', 'read', 'tr:first-child td[data-column="Name"]'),
    kept('second-purpose', 'read', 'tr:last-child td[data-column="Purpose"]'),
  ],
};
