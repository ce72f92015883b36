// A relabelled control is used on trial, and must do what the recorded one did.
import assert from 'node:assert/strict';

const SHOWS = "out.textContent = 'Choose a delivery'";
const posts = (path) => `fetch('${path}', { method: 'POST' })`;
const basket = (
  id,
  caption,
  does,
) => `<h1>Basket</h1><p>Two parcels</p><div><button class=btn>Keep shopping</button>
  <!--it--><button id=${id} class=btn onclick="${does}">${caption}</button></div><p id=out></p>`;
const [before, after] = [
  (does) => basket('checkout', 'Checkout', does),
  (does) => basket('continue', 'Continue', does),
];
const click = ({ page }) => page.locator('#checkout').click();

const onTrial = ({ events }) => assert.match(events[0].proposal.question, /"Checkout" is now "Continue"/);
const failsWith = (effects) => ({
  fails: 'all_tiers_missed',
  rule: 'other-effect',
  check({ result, events }) {
    assert.match(result.error, effects);
    assert.deepEqual(
      events.map(({ kind, proposal }) => [kind, proposal]),
      [['refused', undefined]],
    );
  },
});

export default [
  {
    title: 'a relabelled button that shows the same passes on trial',
    green: before(SHOWS),
    later: after(SHOWS),
    test: click,
    heals: 'MID',
    check: onTrial,
  },
  {
    title: 'a relabelled button that sends the same request passes on trial',
    green: before(posts('/orders/17/pay')),
    later: after(posts('/orders/204/pay')),
    test: click,
    heals: 'MID',
    check: onTrial,
  },
  {
    title: 'a relabelled button that leads to the same page passes on trial',
    green: { '/': before("location = '/pay'"), '/pay': '<h1>Pay</h1>' },
    later: { '/': after("location = '/pay'"), '/pay': '<h1>Payment</h1>' },
    async test(fixtures) {
      await click(fixtures);
      await fixtures.expect(fixtures.page.locator('h1')).toContainText('Pay');
    },
    heals: 'MID',
    check: onTrial,
  },
  {
    title: 'an effect that comes late is recorded with the check that waits for it',
    green: before(`setTimeout(() => { ${SHOWS} }, 400)`),
    later: after(`setTimeout(() => { ${SHOWS} }, 400)`),
    async test(fixtures) {
      await click(fixtures);
      await fixtures.expect(fixtures.page.locator('#out')).not.toBeEmpty();
    },
    heals: 'MID',
  },
  {
    title: 'a notice whose time was up during the green step is no part of its effect',
    green: `<div id=toast role=status><p>Parcel added</p></div>${before(`${SHOWS}; toast.replaceChildren()`)}`,
    later: `<div id=toast role=status></div>${after(SHOWS)}`,
    test: click,
    heals: 'MID',
  },
  {
    title: 'a relabelled button must still close the notice that it is in',
    green: `<div id=toast role=alert>${before(`toast.remove(); document.body.append('Thanks')`)}</div>`,
    later: `<div id=toast role=alert>${after(`document.body.append('Thanks')`)}</div>`,
    test: click,
    ...failsWith(/removed "Basket"/),
  },
  {
    title: 'a relabelled button that does nothing fails a test that checks nothing',
    green: before(SHOWS),
    later: after(''),
    test: click,
    ...failsWith(/showed "Choose a delivery"; with the control in its place, it did nothing/),
  },
  {
    title: 'a relabelled button with another effect fails a test that catches the error',
    green: before(SHOWS),
    later: after("out.textContent = 'Basket emptied'"),
    test: (fixtures) => click(fixtures).catch(() => {}),
    ...failsWith(/it showed "Basket emptied"/),
  },
  {
    title: 'a relabelled button that also writes something new fails',
    green: before(SHOWS),
    later: after(`${posts('/subscribe')}.then(() => { ${SHOWS} })`),
    test: click,
    ...failsWith(/sent POST \/subscribe/),
  },
  {
    title: 'a relabelled button with no recorded effect is only proposed',
    green: before(''),
    later: after(''),
    test: click,
    fails: 'needs_review',
    rule: 'no-effect',
    check: ({ events }) => assert.deepEqual([events[0].kind, !!events[0].proposal], ['proposed', true]),
  },
];
