// Rows that differ only in their data, so that position points at the wrong one.
import { casesFor, h } from '../markup.mjs';

/** @import { Random } from '../../random.mjs' */
/** @import { Page, Scene } from '../markup.mjs' */
/** @typedef {{ name: string, city: string, status: string, total: string }} Customer */

const NAMES = `Alder Tools, Birch Freight, Cedar Mills, Dune Optics, Elm Bakery, Fjord Marine, Grove Dental,
  Heron Print, Iris Textiles, Juniper Labs, Kelp Foods, Larch Timber, Moss Cycles, Nettle Books, Oak Robotics,
  Pine Audio`.split(/,\s+/);
const CITIES = ['Oslo', 'Lima', 'Accra', 'Hanoi', 'Porto'];
const PAGE_SIZE = 8;

/** @type {(random: Random) => Customer[]} */
function customers(random) {
  return random.shuffled(NAMES).map((name) => ({
    name,
    city: CITIES[random.below(CITIES.length)],
    status: ['Active', 'Paused'][random.below(2)],
    total: `$${100 + random.below(900)}.00`,
  }));
}

/** @type {(customer: Customer, index: number, later: boolean) => import('../markup.mjs').Tag} */
function row({ name, city, status, total }, index, later) {
  const buttons = [
    h('button', { is: `${name}/edit`, class: later ? 'action action-change' : 'btn edit' }, 'Edit'),
    h('button', { is: `${name}/delete`, class: later ? 'action action-danger' : 'btn delete' }, 'Delete'),
  ];
  return h(
    'tr',
    { id: `row-${index + 1}`, class: index % 2 ? 'even' : 'odd' },
    h('td', {}, h('input', { is: `${name}/select`, type: 'checkbox', class: later ? 'tick' : 'pick' })),
    h('td', {}, name),
    h('td', {}, city),
    h('td', {}, status),
    h('td', { is: `${name}/total`, class: later ? 'numeric' : 'total' }, total),
    h('td', {}, later ? h('div', { class: 'actions' }, buttons) : buttons),
  );
}

/** @type {(rows: Customer[], later: boolean) => Page} */
function page(rows, later) {
  const headings = ['', 'Customer', 'City', 'Status', 'Total', 'Actions'].map((text) => h('th', {}, text));
  const pager = ['Previous', '1', '2', 'Next'].map((text) =>
    h('a', { is: `pager/${text}`, href: '#', class: later ? 'pager-item' : 'page-link' }, text),
  );
  const table = h(
    'table',
    { class: later ? 'data-grid' : 'customers' },
    h('thead', {}, h('tr', {}, headings)),
    h('tbody', {}, ...rows.map((customer, index) => row(customer, index, later))),
  );
  return { title: 'Customers', body: [h('h1', {}, 'Customers'), table, h('nav', {}, pager)] };
}

/** @type {(change: (all: Customer[]) => Customer[]) => (random: Random) => Scene} */
const tableScene = (change) => (random) => {
  const all = customers(random);
  const shown = all.slice(0, PAGE_SIZE);
  const asked = [0, 2, 3, 7].map((index) => shown[index].name);
  return {
    before: page(shown, false),
    after: page(change(all), true),
    actions: {
      ...casesFor(asked, { edit: 'click', delete: 'click', select: 'click', total: 'read' }),
      ...casesFor(['pager'], { Next: 'click', 2: 'click' }),
    },
  };
};

export const tables = {
  'table-resorted': tableScene((all) => all.slice(0, PAGE_SIZE).sort((a, b) => (a.name < b.name ? -1 : 1))),
  'table-paged': tableScene((all) => [...all.slice(PAGE_SIZE, PAGE_SIZE + 5), ...all.slice(0, 3)]),
  'table-row-removed': tableScene((all) => all.slice(0, PAGE_SIZE + 1).toSpliced(2, 1)),
};
