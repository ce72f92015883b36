import { kept } from '../labels.mjs';

const FIRST_NAMES = ['Ada', 'Bruno', 'Chen', 'Dara', 'Emil', 'Farah'];
const OFFICES = ['Oslo', 'Lima', 'Accra', 'Hanoi', 'Porto'];
const rows = Array.from({ length: 30 }, (_, n) => {
  const cells = [
    `${FIRST_NAMES[n % 6]} ${['Berg', 'Costa', 'Diaz', 'Eze', 'Fox'][n % 5]}`,
    OFFICES[(n * 2) % 5],
    24 + n,
  ];
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}<td><button>Edit</button></td></tr>`;
});

/** @type {(version: string, stem: string, style: string) => import('../freeze.mjs').Release} */
const release = (version, stem, style) => ({
  packages: { 'datatables.net': version, 'datatables.net-dt': version, jquery: '3.7.1' },
  assets: [
    'jquery/dist/jquery.min.js',
    `datatables.net/js/${stem}.min.js`,
    `datatables.net-dt/css/${style}.min.css`,
  ],
  body: `<table class="display"><thead><tr><th>Name<th>Office<th>Age<th>Actions<tbody>${rows.join('')}</table>`,
  prepare: (page) => page.evaluate(() => void $('table').DataTable()),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'datatables-staff',
  license: 'MIT',
  before: release('1.10.25', 'jquery.dataTables', 'jquery.dataTables'),
  after: release('2.1.8', 'dataTables', 'dataTables.dataTables'),
  labels: [
    ['page-length', 'type', '.dataTables_length select', '.dt-length select'],
    ['search', 'type', '.dataTables_filter input', '.dt-search input'],
    ['search-label', 'read', '.dataTables_filter label', '.dt-search label'],
    ['summary', 'read', '.dataTables_info', '.dt-info'],
    ['next', 'click', 'a.next', 'button.next'],
    ['previous', 'read', 'a.previous', 'button.previous'],
    ...[1, 2, 3].map((n) => [
      `page-${n}`,
      'click',
      `a.paginate_button:text-is("${n}")`,
      `button:text-is("${n}")`,
    ]),
    ...['Name', 'Office', 'Age'].map((title) => kept(`sort-${title}`, 'click', `th:has-text("${title}")`)),
    ...['Ada Berg', 'Ada Fox', 'Bruno Diaz'].flatMap((name) => [
      kept(`edit-${name}`, 'click', `tr:has-text("${name}") button`),
      kept(`age-${name}`, 'read', `tr:has-text("${name}") td:nth-child(3)`),
    ]),
    kept('table', 'read', 'table'),
  ],
};
