import { kept } from '../labels.mjs';

const body = `<form class="layui-form" style="width: 400px; margin: 12px">
  <select name="wing"><option value="">Any wing</option><option>North</option><option>South</option></select>
  <input type="checkbox" name="balcony" title="Balcony" lay-skin="primary">
  <input type="checkbox" name="vacant" lay-skin="switch" lay-text="Vacant|All">
  <input type="radio" name="bed" title="Single" checked><input type="radio" name="bed" title="Double">
</form><table id="rooms"></table><div id="extras"></div>`;

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { layui: version },
  assets: ['layui/dist/css/layui.css', 'layui/dist/layui.js'],
  body,
  prepare: (page) =>
    page.evaluate(() =>
      layui.use(['form', 'table', 'transfer'], () => {
        layui.form.render();
        layui.table.render({
          elem: '#rooms',
          toolbar: 'default',
          page: true,
          limit: 4,
          limits: [4, 8],
          cols: [
            [
              { type: 'checkbox' },
              { field: 'room', title: 'Room', sort: true },
              { field: 'view', title: 'View' },
              { field: 'rate', title: 'Rate', sort: true },
            ],
          ],
          data: Array.from({ length: 14 }, (_, n) => ({
            room: `Room ${201 + n}`,
            view: ['Garden', 'Harbour'][n % 2],
            rate: 85 + n * 5,
          })),
        });
        layui.transfer.render({
          elem: '#extras',
          title: ['Offered', 'Included'],
          showSearch: true,
          height: 240,
          data: ['Breakfast', 'Parking', 'Sauna'].map((title) => ({ title, value: title })),
          value: ['Sauna'],
        });
      }),
    ),
});

const row = (/** @type {string} */ room) => `tr:has-text("Room ${room}")`;
const list = (/** @type {string} */ title) => `.layui-transfer-box:has-text("${title}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'layui-rooms',
  license: 'MIT',
  before: release('2.6.5'),
  after: release('2.13.6'),
  labels: [
    [
      'wing',
      'click',
      '.layui-select-title input',
      '.layui-select-title input',
      '.layui-select-title',
      '.layui-form-select',
    ],
    ...['Balcony', 'Parking'].map((name) => kept(name, 'click', `.layui-form-checkbox:has-text("${name}")`)),
    kept('vacant', 'click', '.layui-form-switch'),
    kept('double-bed', 'click', '.layui-form-radio:has-text("Double")'),
    ...['add', 'delete', 'LAYTABLE_EXPORT'].map((event) => kept(event, 'click', `[lay-event=${event}]`)),
    kept('select-all', 'click', 'th .layui-form-checkbox'),
    kept('select-203', 'click', `${row('203')} .layui-form-checkbox`),
    kept('sort-rate-descending', 'click', 'th[data-field=rate] .layui-table-sort-desc'),
    kept('view-204', 'read', `${row('204')} [data-field=view]`),
    kept('rate-202', 'read', `${row('202')} [data-field=rate]`),
    kept('page-3', 'click', '.layui-laypage a:text-is("3")'),
    kept('next-page', 'click', '.layui-laypage-next'),
    kept('go-to-page', 'type', '.layui-laypage-skip input'),
    kept('total', 'read', '.layui-laypage-count'),
    kept('page-size', 'type', '.layui-laypage-limits select'),
    kept('search-included', 'type', `${list('Included')} .layui-transfer-search input`),
    kept('include', 'click', '.layui-transfer-active button:first-child'),
  ],
};
