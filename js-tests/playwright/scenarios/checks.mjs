// The rules that need what only a browser or a whole test can tell, each beside a near case that heals.
const STYLE = '<style>@media screen { .kiln > .warm { color: red } }</style>';
const lamp = (name, more = '') =>
  `${more}<h1>Kiln</h1><p class=kiln>Today <b class="${name}">Chamber</b></p>`;
const readsLamp = ({ page, expect }) => expect(page.locator('.warm')).toHaveText('Chamber');

const glyph = (id, code) => `<style>.sign::before { content: "\\${code}" }</style>
  <h1>Kiln</h1><p id=${id}><i class=sign></i> Chamber</p>`;
const seesGlyph = ({ page, expect }) => expect(page.locator('#state')).toBeVisible();

const notice = (id, words, mark = '') => `<h1>Kiln</h1><div class=notice><p>${words}</p>
  ${mark}<button id=${id}>Got it</button></div><p>Two shelves</p>`;
const closesTip = ({ page }) => page.locator('#tip-ok').click();

const firing = (prefix, id) => `<h1>Firing</h1><!--it--><button id=${prefix}-${id}>Open</button>`;
const opensFiring = ({ page, isLater }) => page.locator(`#firing-${isLater ? 77310452 : 20481135}`).click();

const sheet = (title, id, inside) => `<div role=dialog aria-label="${title}"><h2>${title}</h2>
  <div id=${id}><p>Pick a name</p><p>Short is best</p>${inside}</div></div>`;
const OK = '<!--it--><button>OK</button>';
const confirms = ({ page }) => page.locator('#body').getByText('OK').click();

/** Its heal is flagged, and so waits for the whole timeout. */
const BIN = '<h1>Kiln</h1><!--it--><button id=bin>Delete log</button>';

const panel = (more) => `<h1>Kiln</h1><section class=panel><h2>Heat</h2><p>900 degrees</p></section>${more}`;
const seesPanel = ({ page, expect }) => expect(page.locator('.panel')).toBeVisible();

const note = (id, style = '') => `<h1>Kiln</h1><p id=${id} style="${style}">Firing saved</p>`;
const unseen = (how, style) => ({
  title: `a check does not heal to an element that is ${how}`,
  green: note('note'),
  later: note('kiln-note', `position:absolute;${style}`),
  test: ({ page, expect }) => expect(page.locator('#note')).toBeVisible(),
  fails: 'needs_review',
  rule: 'not-as-recorded',
});

const fading = (id, text) =>
  `<h1>Kiln</h1><p id=${id}>${text}</p><script>setTimeout(() => document.querySelector('p').remove(), 4000)</script>`;
const seesNote = ({ page, expect }) => expect(page.locator('#note')).toBeVisible({ timeout: 5000 });

export default [
  {
    title: 'a renamed notice that goes while its check waits is proposed',
    green: fading('note', 'Firing saved'),
    later: fading('kiln-note', 'Firing saved'),
    test: seesNote,
    fails: 'needs_review',
    rule: 'passing',
  },
  {
    title: 'another notice that goes while a check waits is not proposed',
    green: fading('note', 'Firing saved'),
    later: fading('kiln-note', 'Firing queued'),
    test: seesNote,
    fails: /not healed \(all_tiers_missed\)/,
  },
  unseen('only there for screen readers', 'width:1px;height:1px;overflow:hidden'),
  unseen('off the side of the page', 'left:-900px'),
  {
    title: 'a class that the style sheets still name was not renamed',
    green: lamp('warm', STYLE),
    later: lamp('mild', STYLE),
    test: readsLamp,
    fails: 'needs_review',
    rule: 'token-lost',
  },
  {
    title: 'a class that the style sheets dropped too was renamed',
    green: lamp('warm', STYLE),
    later: lamp('mild', STYLE.replace('warm', 'mild')),
    test: readsLamp,
    heals: true,
  },
  {
    title: 'a check does not heal to an element whose icon font shows another sign',
    green: glyph('state', 'e001'),
    later: glyph('kiln-state', 'e002'),
    test: seesGlyph,
    fails: 'needs_review',
    rule: 'not-as-recorded',
  },
  {
    title: 'a check heals to an element whose icon font shows the same sign',
    green: glyph('state', 'e001'),
    later: glyph('kiln-state', 'e001'),
    test: seesGlyph,
    heals: true,
  },
  {
    title: 'a click does not land on the button of another notice',
    green: notice('tip-ok', 'Glazes dry overnight', '<!--it-->'),
    later: notice('bill-ok', 'Your card was charged'),
    test: closesTip,
    fails: 'needs_review',
    rule: 'other-holder',
  },
  {
    title: 'a click heals to the button of the same notice',
    green: notice('tip-ok', 'Glazes dry overnight', '<!--it-->'),
    later: notice('dismiss', 'Glazes dry overnight', '<!--it-->'),
    test: closesTip,
    heals: true,
  },
  {
    title: "a locator with this run's record id does not heal to the record of a green run",
    green: firing('firing', 20481135),
    later: '<h1>Firing</h1><button>Open</button>',
    test: opensFiring,
    fails: 'all_tiers_missed',
    rule: 'another-record',
  },
  {
    title: "a locator with this run's record id heals to the element that carries it",
    green: firing('firing', 20481135),
    later: firing('kiln-firing', 77310452),
    test: opensFiring,
    heals: true,
  },
  {
    title: 'a doubtful container that lacks the element is not used',
    green: sheet('Rename', 'body', OK),
    later: sheet('Rename file', 'content', ''),
    test: confirms,
    fails: 'all_tiers_missed',
    rule: 'hollow',
  },
  {
    title: 'a doubtful container that holds the element is used',
    green: sheet('Rename', 'body', OK),
    later: sheet('Rename file', 'content', OK),
    test: confirms,
    heals: 'MID',
  },
  {
    title: 'nothing heals on a page that is being left',
    green: BIN,
    later: `${BIN.replace('id=bin', 'id=kiln-bin')}<script>setTimeout(() => (location = '/next?delay=9000'), 3500)</script>`,
    test: ({ page }) => page.locator('#bin').click({ timeout: 6000 }),
    fails: 'all_tiers_missed',
    rule: 'unsettled',
  },
  {
    title: 'a check whose locator now also matches a visible newcomer is only proposed',
    green: panel(''),
    later: panel('<aside class=panel>The kiln is too hot</aside>'),
    test: seesPanel,
    fails: 'needs_review',
    rule: 'several-matches',
  },
  {
    title: 'a check whose locator now also matches a hidden newcomer is narrowed',
    green: panel(''),
    later: panel('<aside class=panel hidden>The kiln is too hot</aside>'),
    test: seesPanel,
    heals: 'MID',
    rule: 'several-matches',
  },
];
