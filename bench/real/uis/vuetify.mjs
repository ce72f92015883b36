import { kept } from '../labels.mjs';

// Both releases get the same row template, each under its own slot name.
const cells = `<td>{{ item.device }}</td><td>{{ item.room }}</td><td>{{ item.watts }}</td>
  <td><v-btn icon><v-icon>edit</v-icon></v-btn><v-btn icon><v-icon>delete</v-icon></v-btn></td>`;

/** @type {(version: string, bar: string) => import('../freeze.mjs').Release} */
const release = (version, bar) => ({
  packages: { vuetify: version, vue: '2.7.16' },
  assets: ['vue/dist/vue.min.js', 'vuetify/dist/vuetify.min.css', 'vuetify/dist/vuetify.min.js'],
  // Frozen pages have no fonts, so icons get the box that their font would give them.
  body: '<style>.v-icon { width: 1em; min-height: 1em; overflow: hidden }</style><div id="app"></div>',
  prepare: (page) =>
    page.evaluate(
      (template) =>
        void new Vue({
          el: '#app',
          template,
          vuetify: Vuetify.version.startsWith('1.') ? undefined : new Vuetify(),
          data: {
            headers: ['Device', 'Room', 'Watts', 'Actions'].map((text) => ({
              text,
              value: text.toLowerCase(),
            })),
            items: ['Printer', 'Router', 'Scanner', 'Heater', 'Beamer', 'Fridge'].map((device, n) => ({
              device,
              room: ['Attic', 'Lobby'][n % 2],
              watts: 40 + n * 55,
            })),
          },
        }),
      `<v-app><div>
        <${bar}><v-toolbar-title>Devices</v-toolbar-title><v-spacer /><v-btn>Export</v-btn></${bar}>
        <v-tabs><v-tab>Active</v-tab><v-tab>Retired</v-tab></v-tabs>
        <v-alert :value="true" type="info" dismissible>Audit due this week</v-alert>
        <v-form style="width: 600px">
          <v-text-field label="Serial number" value="SN-2041" clearable />
          <v-select label="Floor" :items="['Ground', 'First']" />
          <v-checkbox label="Leased" /><v-switch label="Monitored" />
          <v-radio-group row><v-radio label="Wired" value="wired" /><v-radio label="Battery" value="battery" /></v-radio-group>
          <v-chip close>Office</v-chip><v-chip close>Shared</v-chip><v-btn color="primary">Register</v-btn>
        </v-form>
        <v-data-table :headers="headers" :items="items" :items-per-page="5">
          <template #items="{ item }">${cells}</template>
          <template #item="{ item }"><tr>${cells}</tr></template>
        </v-data-table>
      </div></v-app>`,
    ),
});

const field = (/** @type {string} */ label) => `.v-input__slot:has(label:text-is("${label}"))`;
const row = (/** @type {string} */ device) => `tr:has-text("${device}")`;

/** @type {(id: string, control: string) => import('../freeze.mjs').Label} */
const choice = (id, control) => [id, 'click', `${control} input`, `${control} input`, control];

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'vuetify-devices',
  license: 'MIT',
  before: release('1.5.24', 'v-toolbar'),
  after: release('2.7.2', 'v-app-bar'),
  labels: [
    kept('export', 'click', 'button:has-text("Export")'),
    ['tab-retired', 'click', '.v-tabs__item:text-is("Retired")', '.v-tab:text-is("Retired")'],
    kept('notice', 'read', ':text("Audit due")'),
    kept('dismiss-notice', 'click', '.v-alert__dismissible'),
    kept('serial-number', 'type', `${field('Serial number')} input`),
    [
      'clear-serial-number',
      'click',
      '.v-input__icon--clear i',
      '.v-input__icon--clear button',
      '.v-input__icon--clear',
    ],
    kept('floor', 'click', field('Floor')),
    ...['Leased', 'Monitored'].map((label) => choice(label, field(label))),
    choice('Battery', '.v-radio:has-text("Battery")'),
    kept('remove-Shared', 'click', '.v-chip:has-text("Shared") .v-chip__close'),
    kept('register', 'click', 'button:has-text("Register")'),
    kept('sort-watts', 'click', 'th:has-text("Watts")'),
    kept('watts-Heater', 'read', `${row('Heater')} td:nth-child(3)`),
    kept('room-Router', 'read', `${row('Router')} td:nth-child(2)`),
    kept('edit-Printer', 'click', `${row('Printer')} button:has-text("edit")`),
    kept('delete-Beamer', 'click', `${row('Beamer')} button:has-text("delete")`),
    kept('page-size', 'click', '.v-input__slot:has([aria-label="Rows per page:"])'),
    kept('range', 'read', ':text("1-5 of 6")'),
    kept('next-page', 'click', '[aria-label="Next page"]'),
  ],
};
