// Which element a heal picks, and when it must pick none.
const click =
  (selector) =>
  async ({ page }) =>
    page.locator(selector).click();
const fill =
  (selector) =>
  async ({ page }) =>
    page.locator(selector).fill('Bergen');
const row = (city, attributes, mark = '') =>
  `<tr ${attributes}><td>${city}</td><td>${mark}<button class="edit">Edit</button></td></tr>`;
const framed = (inner) => ({
  '/': '<button id="close">OK</button><iframe src="/inner"></iframe>',
  '/inner': inner,
});
const form = (save) => `<h1>Profile</h1><form onsubmit="return false"><label>Name <input name="name"></label>
  ${save}<button type="button" class="btn">Preview</button></form>`;
const SAVE = form('<!--it--><button id="save" data-testid="save" class="btn primary">Save</button>');
const dialog = (title, button) =>
  `<div role="dialog" aria-label="${title}"><h2>${title}</h2>${button}<button>Back</button></div>`;

export default [
  {
    title: 'a removed tab does not heal to the one with a similar id',
    green: '<!--it--><button id=tab-1>Orders</button><button id=tab-12>Refunds</button>',
    later: '<button id=tab-12>Refunds</button>',
    test: click('#tab-1'),
    fails: 'all_tiers_missed',
    rule: 'look-alike',
  },
  {
    title: 'a removed tool does not heal to the one that slides into its place',
    green:
      '<div><button class=tool>Print</button><!--it--><button class=tool id=export>Export</button><button class=tool>Share</button></div>',
    later: '<div><button class=tool>Print</button><button class=tool>Share</button></div>',
    test: click('#export'),
    fails: 'all_tiers_missed',
    rule: null,
  },
  {
    title: 'a field heals by its label, not by the likeness of ids',
    green: '<label>City <!--it--><input id=f1></label><label>Postcode <input id=f2></label>',
    later: '<label>City <!--it--><input id=f3></label><label>Postcode <input id=f1a></label>',
    test: fill('#f1'),
    heals: true,
  },
  {
    title: 'a label that became a span heals for a read',
    green: '<label class=total>Total due</label><label class=tax>Tax</label>',
    later: '<span class=sum>Total due</span><label class=tax>Tax</label>',
    test: async ({ page, expect }) =>
      expect(await page.locator('label.total').textContent()).toBe('Total due'),
    heals: true,
  },
  {
    title: 'an input that became a textarea heals',
    green: '<!--it--><input name=q aria-label=Search><input type=submit value=Go>',
    later: '<!--it--><textarea name=q aria-label=Search></textarea><input type=submit value=Go>',
    test: fill('input[name=q]'),
    heals: true,
  },
  {
    title: 'a button heals to its own row after the rows swap',
    green: `<table>${row('Oslo', 'id=row-1', '<!--it-->')}${row('Lima', 'id=row-2')}</table>`,
    later: `<table>${row('Lima', '')}${row('Oslo', '', '<!--it-->')}</table>`,
    test: click('#row-1 .edit'),
    heals: true,
  },
  {
    title: 'a button whose row is gone does not heal to its neighbour',
    green: `<table>${row('Oslo', 'id=row-1', '<!--it-->')}${row('Lima', 'id=row-2')}</table>`,
    later: `<table>${row('Lima', '')}</table>`,
    test: click('#row-1 .edit'),
    fails: 'all_tiers_missed',
    rule: 'row-gone',
  },
  {
    title: 'a button in a frame heals inside that frame',
    green: framed('<!--it--><button id=ok>OK</button>'),
    later: framed('<!--it--><button id=confirm>OK</button>'),
    test: ({ page }) => page.frameLocator('iframe').locator('#ok').click(),
    heals: true,
  },
  {
    title: 'a button that left its frame does not heal to the one in the page',
    green: framed('<!--it--><button id=ok>OK</button>'),
    later: framed('<p>Nothing to confirm</p>'),
    test: ({ page }) => page.frameLocator('iframe').locator('#ok').click(),
    fails: 'all_tiers_missed',
    rule: 'kind-changed',
  },
  ...Object.entries({
    'a changed id': [
      '#save',
      '<!--it--><button id="store" data-testid="save" class="btn primary">Save</button>',
    ],
    'a changed test id': [
      '[data-testid=save]',
      '<!--it--><button id="save" data-testid="store" class="btn primary">Save</button>',
    ],
    'a changed class': [
      '.primary',
      '<!--it--><button id="save" data-testid="save" class="btn main">Save</button>',
    ],
    'a new wrapper': [
      'form > #save',
      '<div><!--it--><button id="save" data-testid="save" class="btn primary">Save</button></div>',
    ],
  }).map(([change, [selector, save]]) => ({
    title: `${change} heals without a flag`,
    green: SAVE,
    later: form(save),
    test: click(selector),
    heals: 'HIGH',
  })),
  {
    title: 'a moved element heals',
    green: SAVE,
    later: `<header><!--it--><button id="save" data-testid="save" class="btn primary">Save</button></header>${form('')}`,
    test: click('form #save'),
    heals: true,
  },
  {
    title: 'a div that became a button heals',
    green: form('<!--it--><div id="save" class="btn">Save</div>'),
    later: form('<!--it--><button id="save" class="btn">Save</button>'),
    test: click('div#save'),
    heals: true,
  },
  {
    title: 'a button that became a div is only proposed',
    green: SAVE,
    later: form('<div id="save" data-testid="save" class="btn primary">Save</div>'),
    test: click('button#save'),
    fails: 'needs_review',
    rule: 'no-longer-a-control',
  },
  {
    title: 'a destructive button with its name and dialog heals with a flag',
    green: dialog('Draft', '<!--it--><button id="delete">Delete draft</button>'),
    later: dialog('Draft', '<!--it--><button id="discard">Delete draft</button>'),
    test: click('#delete'),
    heals: 'MID',
    rule: 'destructive',
  },
  {
    title: 'a destructive button with another name fails',
    green: dialog('Draft', '<!--it--><button id="delete" data-testid="danger">Delete draft</button>'),
    later: dialog('Draft', '<button id="discard" data-testid="danger">Delete draft now</button>'),
    test: click('#delete'),
    fails: 'unhealable_destructive',
    rule: 'destructive',
  },
  {
    title: 'a role locator whose element lost that role fails',
    green: SAVE,
    later: form('<div id="save" data-testid="save" class="btn primary">Save</div>'),
    test: ({ page }) => page.getByRole('button', { name: 'Save' }).click(),
    fails: 'all_tiers_missed',
    rule: 'role-lost',
  },
  {
    title: 'a label locator whose field has no name any more fails',
    green: '<label for=city>City</label><!--it--><input id=city name=city>',
    later: '<span>City</span><input id=city name=city>',
    test: ({ page }) => page.getByLabel('City').fill('Bergen'),
    fails: 'all_tiers_missed',
    rule: 'name-lost',
  },
  {
    title: 'a disabled element does not heal',
    green: SAVE,
    later: form('<button id="store" data-testid="save" class="btn primary" disabled>Save</button>'),
    test: click('#save'),
    fails: 'all_tiers_missed',
    rule: 'unfit',
  },
  {
    title: 'a field that no longer takes input does not heal',
    green: '<label>City <!--it--><input id=city name=city></label>',
    later: '<label>City <input id=town name=city readonly></label>',
    test: fill('#city'),
    fails: 'all_tiers_missed',
    rule: 'unfit',
  },
  {
    title: 'a page that has only moved to another address still heals',
    green: SAVE,
    later: SAVE.replace('id="save"', 'id="store"'),
    path: (isLater) => (isLater ? '/account' : '/profile'),
    test: click('#save'),
    heals: 'HIGH',
  },
  {
    title: 'nothing heals on another page',
    green: SAVE,
    later: SAVE.replace('id="save"', 'id="store"').replace('Profile', 'Billing'),
    path: (isLater) => (isLater ? '/billing' : '/profile'),
    test: click('#save'),
    fails: 'no_fingerprint',
    rule: 'unseen',
  },
  {
    title: 'nothing heals on an error page',
    green: SAVE,
    later: { '/': { status: 500, html: SAVE.replace('id="save"', 'id="store"') } },
    test: click('#save'),
    fails: 'all_tiers_missed',
    rule: 'error-page',
  },
  {
    title: 'nothing heals in another language',
    green: SAVE,
    later: { '/': { lang: 'de', html: SAVE.replace('>Save<', '>Speichern<') } },
    test: ({ page }) => page.getByText('Save').click(),
    fails: 'all_tiers_missed',
    rule: 'other-language',
  },
  ...[
    ['Save', 'Delete'],
    ['Enable alerts', 'Disable alerts'],
    ['Pay $10', 'Pay $100'],
  ].map(([before, after]) => ({
    title: `"${before}" does not heal to "${after}"`,
    green: form(`<!--it--><button id="go" data-testid="main" class="btn">${before}</button>`),
    later: form(`<button id="run" data-testid="main" class="btn">${after}</button>`),
    test: click('#go'),
    fails: 'all_tiers_missed',
    rule: 'meaning-changed',
  })),
  {
    title: 'another kind of control does not heal',
    green: '<label>Country <!--it--><input id=country name=country></label>',
    later: '<label>Country <input type=checkbox id=land name=country></label>',
    test: click('#country'),
    fails: 'all_tiers_missed',
    rule: 'kind-changed',
  },
  {
    title: 'the button of another dialog does not stand in',
    green: dialog('Rename table', '<!--it--><button id="rename-ok">OK</button>'),
    later: dialog('Share project', '<button id="share-ok">OK</button>'),
    test: click('#rename-ok'),
    fails: 'all_tiers_missed',
    rule: 'other-dialog',
  },
  {
    title: 'twins that nothing separates fail',
    green: '<div><!--it--><button id="add">Add</button></div>',
    later: '<div><button>Add</button><button>Add</button></div>',
    test: click('#add'),
    fails: 'ambiguous_candidates',
    rule: 'twins',
  },
  {
    title: 'a password field does not heal',
    green: '<label>Password <!--it--><input type=password id=secret name=password></label>',
    later: '<label>Password <input type=password id=pass name=password></label>',
    test: fill('#secret'),
    fails: 'unhealable_auth',
    rule: 'credentials',
  },
  {
    title: 'a field for a one-time code does not heal',
    green: '<label>Code <!--it--><input autocomplete=one-time-code id=otp></label>',
    later: '<label>Code <input autocomplete=one-time-code id=code></label>',
    test: fill('#otp'),
    fails: 'unhealable_auth',
    rule: 'credentials',
  },
];
