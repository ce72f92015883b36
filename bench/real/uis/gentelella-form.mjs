import { kept } from '../labels.mjs';

const file = 'production/form.html';
// Release 2 ships its styles only as Sass, so the page gets the two libraries that they build on.
const STYLES = ['/bootstrap/dist/css/bootstrap.css', '/@fortawesome/fontawesome-free/css/all.css'];

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'gentelella-form',
  license: 'MIT',
  before: { packages: { gentelella: '1.4.0' }, file },
  after: {
    packages: { gentelella: '2.1.0', bootstrap: '5.3.3', '@fortawesome/fontawesome-free': '6.5.2' },
    file,
    async prepare(page) {
      for (const url of STYLES) await page.addStyleTag({ url });
    },
  },
  labels: [
    ...['Forms', 'Tables'].map((text) =>
      kept(`nav-${text}`, 'click', `.side-menu > li > a:text-is("${text}")`),
    ),
    ['coming-soon', 'read', '.side-menu .label-success', null],
    kept('logout', 'click', '.sidebar-footer [title=Logout]'),
    kept('menu-toggle', 'click', '#menu_toggle'),
    kept('user-menu', 'click', '.user-profile'),
    kept('unread', 'read', '.info-number .badge'),
    kept('page-title', 'read', '.title_left h3'),
    kept('search', 'type', '.top_search input'),
    kept('search-go', 'click', '.top_search button'),
    kept('collapse-panel', 'click', '.x_panel:has(#demo-form2) a:has(.fa-chevron-up)'),
    [
      'close-panel',
      'click',
      '.x_panel:has(#demo-form) .close-link',
      '.x_panel:has(#demo-form) .x_title a:has(.fa-times)',
    ],
    ...['first-name', 'middle-name', 'inputSuccess4', 'fullname', 'heard', 'message'].map((id) =>
      kept(id, 'type', `#${id}`),
    ),
    [
      'female',
      'click',
      '#gender label:has-text("Female")',
      '#demo-form2 #genderF',
      '#demo-form2 label:text-is("Female")',
    ],
    ['birthday', 'type', '#birthday', '#demo-form2 #birthday-input'],
    kept('submit', 'click', '#demo-form2 [type=submit]'),
    kept('second-cancel', 'click', '.input_mask button:text("Cancel")'),
    kept('validate', 'click', '#demo-form .btn:has-text("Validate")'),
  ],
};
