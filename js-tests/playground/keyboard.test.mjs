// Every page's job, done with Tab, Enter, Space and typing alone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PAGES } from '../../playground/site/pages.js';
import { check, newPage } from './browser.mjs';

const MOST_TABS = 40;
/** These only show values. */
const WITHOUT_CONTROLS = ['validation', 'data', 'scripts'];

const named = (scope, name, role = 'button') => scope.getByRole(role, { name, exact: true }).first();
const says = (scope, text) => check(scope.locator('main').first()).toContainText(text);

async function tabTo(target) {
  const hasFocus = () => target.evaluate((element) => element.matches(':focus'));
  for (let presses = 0; !(await hasFocus()); presses++) {
    assert.ok(presses < MOST_TABS, `Tab never reaches ${target}`);
    await target.page().keyboard.press('Tab');
  }
  return target.page().keyboard;
}
const press = async (target, key = 'Enter') => (await tabTo(target)).press(key);
const type = async (page, label, text) => (await tabTo(page.getByLabel(label, { exact: true }))).type(text);

/** Presses `target`, and gives what the page's `event` brings. */
async function pressFor(event, target) {
  const keyboard = await tabTo(target);
  return (await Promise.all([target.page().waitForEvent(event), keyboard.press('Enter')]))[0];
}

/** A job that is one press. */
const pressing = (name, text) => async (page) => {
  await press(named(page, name));
  await says(page, text);
};

const JOBS = {
  async checkout(page) {
    await type(page, 'Full name', 'Harbour Books');
    await press(page.getByLabel('Delivery'), 'ArrowDown');
    await says(page, 'Delivery: Express');
    await press(page.getByLabel('Wrap as a gift'), 'Space');
    await says(page, 'Gift wrap added');
    await pressing('Remove', 'Removed Linen notebook')(page);
    await pressing('Place order', 'Order placed')(page);
  },
  async flow(page) {
    await pressing('Continue', 'Step 2')(page);
    await page.keyboard.press('Tab');
    await check(page.locator('#attendee')).toBeFocused();
    await pressing('Continue', 'Step 3')(page);
    await pressing('Book the seat', 'Booked')(page);
  },
  async frames(page) {
    await pressing('Apply', 'Card applied')(page.frameLocator('#card-frame'));
    await pressing('Useful', 'Thanks for voting')(page);
    await pressing('Join', 'Joined')(page.frameLocator('#newsletter-frame'));
  },
  async relabel(page) {
    await pressing('Checkout', 'Choose how you would like to pay')(page);
    await pressing('Reply', 'Replies are closed')(page);
  },
  sync: pressing('Sync now', 'Your notes were synced'),
  async absence(page) {
    await press(named(page, 'Confirm address'));
    await check(page.getByRole('alert')).toHaveCount(0);
  },
  visual: pressing('Start free trial', 'Trial started'),
  timing: pressing('Show chart', 'Chart shown'),
  async modal(page) {
    await page.goto('/modal/?promo=always');
    for (const closing of ['Enter', 'Escape']) {
      await press(page.locator('#add'));
      await check(page.locator('#promo')).toBeFocused();
      for (const key of ['Tab', 'Tab', 'Shift+Tab']) {
        await page.keyboard.press(key);
        await check(named(page, 'No thanks')).toBeFocused();
      }
      await page.keyboard.press(closing);
      await check(page.locator('#add')).toBeFocused();
    }
    await pressing('Reserve', 'Reservations: 1')(page);
  },
  async upload(page) {
    // Playwright takes the file dialog over a moment after it is first listened for.
    page.on('filechooser', () => {});
    const chooser = await pressFor('filechooser', named(page, 'Attach a document'));
    await chooser.setFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('ink') });
    const copy = await pressFor('download', named(page, 'Download your copy', 'link'));
    assert.equal(copy.suggestedFilename(), 'a.txt');
  },
  async download(page) {
    assert.equal(
      (await pressFor('download', named(page, 'Download', 'link'))).suggestedFilename(),
      'prices.csv',
    );
  },
  async login(page) {
    const [name, password] = await page.locator('.facts code').allTextContents();
    await type(page, 'Username', name);
    await type(page, 'Password', password);
    await pressing('Sign in', 'Signed in')(page);
  },
  async 'sign-up'(page) {
    await type(page, 'E-mail', 'a@example.com');
    await type(page, 'Choose a password', 'Deckled-edge-1850');
    await pressing('Create account', 'Account created')(page);
  },
  async 'email-sign-in'(page) {
    await type(page, 'E-mail', 'a@example.com');
    await pressing('Mail me a code', 'Mail sent')(page);
    const inbox = await pressFor('popup', named(page, 'Open the inbox', 'link'));
    await type(page, 'Code', await inbox.locator('.login-code').innerText());
    await pressing('Verify', 'Signed in')(page);
  },
  async inbox(page) {
    await page.goto('/email-sign-in/');
    await type(page, 'E-mail', 'a@example.com');
    await pressing('Mail me a link', 'Mail sent')(page);
    await page.goto('/inbox/');
    await type(page, 'Recipient', 'a@example.com\n');
    await press(named(page, 'Sign in to the shop', 'link'));
    await says(page, 'Signed in');
  },
  async tabs(page) {
    const viewer = await pressFor('popup', named(page, 'Contract'));
    await pressing('Agree', 'Agreed')(viewer.frameLocator('#document'));
  },
  async windows(page) {
    await press(named(await pressFor('popup', named(page, 'Open payment')), 'Approve'));
    await says(page, 'Paid');
  },
  'tab-lab': async (page) => says(await pressFor('popup', named(page, 'Launch')), '/cart/checkout/'),
  'back-end': pressing('Create order', 'Order confirmed'),
  async inspector(page) {
    await pressing('Read again', 'Reading 2')(page);
    await check(named(page, 'Read again')).toBeFocused();
  },
};

for (const { script, path } of PAGES.filter((page) => !WITHOUT_CONTROLS.includes(page.script))) {
  test(`${script} can be used by keyboard`, async (t) => {
    const page = await newPage(t);
    await page.goto(path);
    await page.locator('h1').waitFor();
    await JOBS[script](page);
  });
}

test('the index leads to a page, and the top bar to a state', async (t) => {
  const page = await newPage(t);
  await page.goto('/');
  await press(named(page, 'heals', 'link'));
  await page.waitForURL(/checkout/);
  await press(named(page, 'Gone'));
  await check(page.getByRole('button', { name: 'Gone', pressed: true })).toBeVisible();
});
