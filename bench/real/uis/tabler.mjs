import { kept } from '../labels.mjs';

/** @type {(number: string) => string} */
const invoice = (number) => `tr:has-text("${number}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'tabler-dashboard',
  license: 'MIT',
  before: { packages: { 'tabler-ui': '0.0.34' }, file: 'dist/index.html' },
  after: { packages: { '@tabler/preview': '1.2.0' }, file: 'dist/index.html' },
  labels: [
    ['logo', 'click', '.header-brand', '.navbar-brand a'],
    ['source-code', 'click', '.header a:text("Source code")', 'header .btn:has-text("Source code")'],
    ['notifications', 'click', 'a:has(.fe-bell)', '[aria-label="Show notifications"]'],
    ['user-menu', 'click', '.header .nav-link:has(.avatar)', '[aria-label="Open user menu"]'],
    ['search', 'type', '.header-search', null],
    ...['Home', 'Interface'].map((name) => kept(`nav-${name}`, 'click', `a.nav-link:has-text("${name}")`)),
    kept('nav-forms', 'click', 'a.nav-link[href$="form-elements.html"]'),
    kept('title', 'read', '.page-title'),
    ['new-tickets', 'read', '.h1:has(+ :text("New Tickets"))', null],
    ['orders', 'read', 'h4:has-text("Orders")', '.font-weight-medium:text("78 Orders")'],
    kept('waiting-payments', 'read', ':text("12 waiting payments")'),
    kept('activity-title', 'read', '.card-title:text("Development activity")'),
    kept('invoices-title', 'read', '.card-title:text-is("Invoices")'),
    ...['001402', '001407'].flatMap((number) => [
      kept(`open-${number}`, 'click', `${invoice(number)} a[href="invoice.html"]`),
      kept(`actions-${number}`, 'click', `${invoice(number)} button`),
    ]),
    kept('status-001403', 'read', `${invoice('001403')} td:has-text("Pending")`),
    kept('price-001404', 'read', `${invoice('001404')} td:has-text("$")`),
    ['manage-001401', 'click', `${invoice('001401')} a:text("Manage")`, null],
    ['edit-001405', 'click', `${invoice('001405')} a:has(.fe-edit)`, null],
    kept('footer-docs', 'click', 'footer a:text("Documentation")'),
  ],
};
