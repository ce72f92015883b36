import { releasesOf } from '../gentelella.mjs';
import { kept } from '../labels.mjs';

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'gentelella-form',
  ...releasesOf('production/form.html'),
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
