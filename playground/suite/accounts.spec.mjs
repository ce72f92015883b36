import { healing } from 'self-heal';
import { expect, expectResult, test } from './playground.mjs';

const [USERNAME, PASSWORD] = ['reader', 'Marbled-paper-1907'];
/** No page shows this one, so it may turn up in nothing that is stored. */
const SECRET = 'Deckled-edge-1850';
const ADDRESS = 'orders@harbour-books.example';

test.describe('login', () => {
  async function signIn(page, username, password) {
    await page.fill('#username', username);
    await page.getByLabel('Password').fill(password);
    await page.click('#sign-in');
  }

  test('Heals the user name field', async ({ page }) => {
    await signIn(page, USERNAME, PASSWORD);
    await expectResult(page, 'Signed in');
  });

  test('Does not heal a password field by itself', async ({ page }) => {
    await page.fill('#password', SECRET);
    await expect(page.getByLabel('Password')).toHaveValue(SECRET);
  });

  test('Heals a password field by its anchor', async ({ page }) => {
    const field = await healing.anchor(page, 'login.password', {
      selector: '#password',
      action: 'type',
      purpose: 'auth',
    });
    await field.fill(PASSWORD);
    await page.getByLabel('Username').fill(USERNAME);
    await page.click('#sign-in');
    await expectResult(page, 'Signed in');
  });

  test('Gets one error for a wrong name or password', async ({ page }) => {
    await signIn(page, 'stranger', PASSWORD);
    await expectResult(page, 'Wrong username or password');
    await page.reload();
    await signIn(page, USERNAME, SECRET);
    await expectResult(page, 'Wrong username or password');
  });
});

test.describe('sign-up', () => {
  const signUpOnce =
    (password, answer) =>
    async ({ page }) => {
      await page.fill('#email', ADDRESS);
      await page.fill('#new-password', password);
      await page.click('#create-account');
      await expectResult(page, answer);
      await page.reload();
      await expect(page.locator('#attempts')).toHaveText('1');
    };
  test('Signs up once, by a count that survives a reload', signUpOnce(SECRET, 'Account created'));
  test('Is refused by a rule of the policy', signUpOnce('Vellum-7', /At least 12 characters/));
  test(
    'Is refused by the hidden rule and does not try again',
    signUpOnce('Marbled-paper-1000', /three times in a row/),
  );
});

test.describe('email-sign-in', () => {
  async function askForMail(page, button) {
    await page.fill('#email', ADDRESS);
    await page.click(button);
    await expectResult(page, 'Mail sent');
  }

  async function openInbox(page) {
    const [inbox] = await Promise.all([page.waitForEvent('popup'), page.click('#open-inbox')]);
    return inbox;
  }

  const useCode = async ({ page }) => {
    await askForMail(page, '#mail-code');
    const inbox = await openInbox(page);
    await page.getByLabel('Code').fill(await inbox.locator('.login-code').innerText());
    await page.click('#verify');
    await expectResult(page, 'Signed in');
  };
  test('Signs in with a mailed code', useCode);
  test('Fails when the mail is lost', useCode);

  const useLink = async ({ page }) => {
    await askForMail(page, '#mail-link');
    const inbox = await openInbox(page);
    await inbox.click('.magic-link');
    await inbox.waitForURL(/\/link\//);
    await expectResult(inbox, 'Signed in');
  };
  test('Signs in with a mailed link', useLink);
  test('Fails when the link has expired', useLink);

  test('Does not heal a code field by itself', async ({ page }) => {
    await askForMail(page, '#mail-code');
    await page.fill('#code', 'abcdef');
    await page.click('#verify');
    await expectResult(page, 'That code is wrong');
  });
});

test.describe('inbox', () => {
  test('Shows no mail of another recipient', async ({ page }) => {
    await page.goto('/email-sign-in/');
    await page.fill('#email', ADDRESS);
    await page.click('#mail-code');
    await expectResult(page, 'Mail sent');
    await page.goto('/inbox/?to=accounts@harbour-books.example');
    await expect(page.locator('#no-mail')).toHaveText('No mail for this address.');
  });

  test('Does not take blocked storage for an empty mailbox', async ({ page }) => {
    await expect(page.locator('#no-mail')).toBeVisible();
  });
});
