// Each is a `test` on a page, with the `green` and `later` markup that it runs on and what the later run comes to.
// `heals` counts its heals; `fails` matches its error. A click puts the element's text in the title.
import assert from 'node:assert/strict';
import * as toolbar from '../visual/toolbar.mjs';

const save = (v) =>
  `<h1>Profile</h1><button id="${v}save" class="btn">Save</button><button id="undo">Undo</button>`;
const form = (v) => `<label>Street <input name="street" id="${v}street"></label>
  <label>Size <select name="size" id="${v}size"><option>S<option>M</select></label>`;
const towns = (v, names = ['Oslo', 'Lima', 'Pune']) =>
  `<ul>${names.map((town) => `<li class="${v}town">${town}</li>`).join('')}</ul>`;
const shadow = (v) => `<my-card><template shadowrootmode="open">${save(v)}</template></my-card>`;
const framed = (v) => `<iframe title="Profile" srcdoc='${save(v)}'></iframe>`;
const drifts = (markup) => ({ green: markup(''), later: markup('app-') });
const SAVES = `${save('')}<p id=note></p><script>save.onclick = () => (note.textContent = 'Stored')</script>`;
const REWORDED = { green: SAVES, later: SAVES.replace('>Save<', '>Save now<') };
const GONE = { green: save(''), later: '<h1>Profile</h1><button id="undo">Undo</button>' };
const saved = async (target) => assert.equal(await target.evaluate(() => document.title), 'Save');
const readsOslo = async ({ page }) => assert.equal(await page.$eval('.town', (it) => it.textContent), 'Oslo');

const clicking = (selector, pages) => ({
  ...pages,
  async test({ page }) {
    await page.click(selector);
    assert.match(await page.title(), /^Save/);
  },
  heals: 1,
});

export default {
  'a click heals': clicking('#save', drifts(save)),
  'a wait for the handle that is then clicked heals to another name': {
    green: save(''),
    later: save('').replace('id="save"', 'id="store"'),
    async test({ page }) {
      await (await page.waitForSelector('#save', { timeout: 1500 })).click();
      await saved(page);
    },
    heals: 1,
  },
  'a read of the first match heals while it comes first': { ...drifts(towns), test: readsOslo, heals: 1 },
  'a read of the first match fails in another order': {
    green: towns(''),
    later: towns('app-', ['Pune', 'Lima', 'Oslo']),
    test: readsOslo,
    fails: /failed to find element/,
  },
  'a selector with a deep combinator heals': clicking('my-card >>> #save', drifts(shadow)),
  'a pierce/ selector heals': clicking('pierce/#save', drifts(shadow)),
  'an xpath/ selector heals': clicking('xpath///button[@id="save"]', drifts(save)),
  'a ::-p-xpath selector heals': clicking('::-p-xpath(//button[@id="save"])', drifts(save)),
  'a ::-p-text selector heals': clicking('#save::-p-text(Save)', drifts(save)),
  'a text/ selector heals after a rewording': clicking('text/Save now', {
    green: REWORDED.later,
    later: REWORDED.green,
  }),
  'an aria/ selector heals after a rewording': clicking('aria/Save[role="button"]', REWORDED),
  'a ::-p-aria selector heals after a rewording': clicking('::-p-aria(Save)', REWORDED),
  'a reworded button that does nothing any more fails': {
    green: SAVES,
    later: REWORDED.later.replace("'Stored'", "''"),
    test: ({ page }) => page.click('aria/Save[role="button"]'),
    fails: /showed "Stored"; with the control in its place, it did nothing/,
  },
  'a failure after a call that was probed first says how to compare': {
    green: form(''),
    later: form(''),
    async test({ page }) {
      await page.type('#street', 'Main');
      const error = await page.click('#never').catch((it) => it);
      assert.equal(error.message, 'No element found for selector: #never');
      assert.match(error.stack, /healing was on.*SELF_HEAL=off/);
    },
  },
  'tap, hover and focus share one heal': {
    ...drifts(save),
    async test({ page }) {
      await page.hover('#save');
      await page.focus('#save');
      assert.equal(
        await page.evaluate(() => document.querySelector('button:hover:focus').textContent),
        'Save',
      );
      await page.tap('#save');
      await page.waitForFunction(() => document.title === 'Save', { polling: 50 });
    },
    heals: 1,
  },
  'type, select and $eval heal, and keep their arguments': {
    ...drifts(form),
    async test({ page }) {
      await page.type('#street', 'Main');
      assert.deepEqual(await page.select('#size', 'M'), ['M']);
      assert.equal(await page.$eval('#street', (input, end) => input.value + end, '!'), 'Main!');
    },
    heals: 2,
  },
  'a list heals whole': {
    ...drifts(towns),
    async test({ page }) {
      assert.equal(
        await page.$$eval('.town', (all) => all.map((it) => it.textContent).join()),
        'Oslo,Lima,Pune',
      );
      assert.equal((await page.$$('.town')).length, 3);
    },
    heals: 1,
  },
  'waitForSelector gives a handle to the healed element': {
    ...drifts(save),
    test: async ({ page }) =>
      (await page.waitForSelector('#save', { visible: true, timeout: 3000 })).click().then(() => saved(page)),
    heals: 1,
  },
  "a handle's $eval, $$ and waitForSelector heal inside it": {
    ...drifts(
      (v) => `<h1>Trip</h1><nav>${towns(v)}</nav><form>${save(v)}</form><p>Paid <b id=${v}sum>€40</b></p>`,
    ),
    async test({ page }) {
      const [nav, form, paid] = [await page.$('nav'), await page.waitForSelector('form'), await page.$('p')];
      assert.equal((await nav.$$('.town')).length, 3);
      assert.equal(await paid.$eval('#sum', (it) => it.textContent), '€40');
      const button = await form.waitForSelector('#save', { timeout: 3000 });
      assert.equal(await button.evaluate((it) => it.textContent), 'Save');
    },
    heals: 3,
  },
  "a handle's $eval does not heal to an element that has left it": {
    green: `<form>${save('')}</form>`,
    later: `<form><h1>Profile</h1></form>${save('app-')}`,
    test: async ({ page }) => (await page.$('form')).$eval('#save', (it) => it.textContent),
    fails: /failed to find element matching selector "#save"\nself-heal: not healed/,
  },
  'a locator heals inside its frame': {
    ...drifts(framed),
    async test({ page }) {
      const frame = page.frames()[1];
      await frame.locator('#save').click();
      await saved(frame);
    },
    heals: 1,
  },
  'a healed locator still tells its listener of the action': {
    ...drifts(form),
    async test({ page }) {
      let actions = 0;
      await page
        .locator('#street')
        .on('action', () => actions++)
        .fill('Main');
      assert.deepEqual(
        [
          actions,
          await page
            .locator('#street')
            .map((input) => input.value)
            .wait(),
        ],
        [1, 'Main'],
      );
    },
    heals: 1,
  },
  'a locator heals after setVisibility and filter': {
    ...drifts(save),
    async test({ page }) {
      await page
        .locator('#save')
        .setVisibility('visible')
        .filter((button) => button.textContent === 'Save')
        .click();
      await saved(page);
    },
    heals: 1,
  },
  'an anchor heals, and gives a handle': {
    ...drifts(save),
    async test({ page, healing }) {
      await (await healing.anchor(page, 'save', { selector: '#save', timeout: 30_000 })).click();
      await saved(page);
    },
    heals: 1,
  },
  'with screenshots, an icon button is told from its twins by its picture': {
    green: toolbar.GREEN,
    later: toolbar.MOVED,
    enableScreenshots: true,
    async test({ page, isLater }) {
      const place = await page.$eval('#target', (it) => [...it.parentNode.children].indexOf(it));
      assert.equal(place, isLater ? 0 : 1);
    },
    heals: 1,
  },
  '$ starts no heal': {
    ...drifts(save),
    test: async ({ page }) => assert.ok(await page.$('#save'), 'nothing there'),
    fails: /nothing there/,
  },
  'a stale wait for absence does not pass for free': {
    ...drifts(save),
    async test({ page, isLater }) {
      await page.click('#save');
      assert.ok(await page.$('#save'));
      if (!isLater) await page.$eval('#save', (button) => button.remove());
      await page.waitForSelector('#save', { hidden: true, timeout: isLater ? 500 : 30_000 });
    },
    heals: 1,
    fails: /^TimeoutError: Waiting for selector/,
  },
  'a refused click keeps its error': {
    ...GONE,
    test: ({ page }) => page.click('#save'),
    fails: /^Error: No element found for selector: #save\nself-heal: not healed \(\w+\)/,
  },
  'a refused wait keeps its error and its timeout': {
    ...GONE,
    test: ({ page, isLater }) => page.waitForSelector('#save', { timeout: isLater ? 1500 : 30_000 }),
    fails:
      /^TimeoutError: Waiting for selector `#save` failed\nself-heal: not healed[^]*failed: 1500ms exceeded/,
  },
  'a refused locator keeps its error and its timeout': {
    ...GONE,
    test: ({ page, isLater }) =>
      page
        .locator('#save')
        .setTimeout(isLater ? 1500 : 30_000)
        .click(),
    fails: /^TimeoutError: Timed out after waiting 1500ms\nself-heal: not healed/,
  },
  'an expected miss keeps its very message': {
    ...drifts(save),
    test: ({ page }) =>
      assert.rejects(page.click('#none'), { message: 'No element found for selector: #none' }),
  },
  'an invalid selector keeps its error': {
    ...drifts(save),
    test: ({ page }) => assert.rejects(page.click('a[['), /is not a valid selector/),
  },
  'an aborted wait ends': {
    ...drifts(save),
    test: ({ page }) =>
      assert.rejects(page.waitForSelector('#none', { signal: AbortSignal.abort() }), { name: 'AbortError' }),
  },
  'the loser of a race does not heal': {
    green: save(''),
    later: `${save('app-')}<script>setTimeout(() => document.body.append(Object.assign(document.createElement('button'),
      { id: 'late', textContent: 'Late' })), 1500)</script>`,
    async test({ page, isLater, Locator }) {
      await Locator.race([page.locator('#save'), page.locator('#late')]).click();
      assert.equal(await page.title(), isLater ? 'Late' : 'Save');
    },
  },
  'typed text is stored nowhere': {
    ...drifts(
      (v) => `<input aria-label="Note" oninput="echo.textContent = value"><p id="echo"></p>${save(v)}`,
    ),
    async test({ page }) {
      await page.type('input', 'quince ');
      await page.keyboard.type('medlar ');
      await page.keyboard.sendCharacter('damson ');
      await (await page.$('input')).type('sorbüs ');
      await page.$eval('#echo', () => {});
      await page.locator('input').fill('loquat');
      await page.$eval('#echo', () => {});
      await page.click('#save');
    },
    heals: 1,
    secrets: /quince|medlar|damson|sorbüs|loquat/,
  },
  'a page that is not attached is left alone': {
    ...drifts(save),
    test: async ({ open }) => (await open()).click('#save'),
    fails: /^Error: No element found for selector: #save\s*$/,
  },
};
