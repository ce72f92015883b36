// A suite on the core API, run in a project as `node suite.mjs <step>…`. It prints each test's result.
import { chromium } from '@playwright/test';
import { healing } from 'self-heal';

const FIELDS = ['Street', 'Carrier', 'Weight', 'Coupon', 'Invoice', 'Currency'];
const browser = await chromium.connect(process.env.BROWSER);
const page = healing.attach(await browser.newPage());
healing.configure({ primarySelectorTimeoutMs: 20 });

/** Draws six buttons, the first `drifted` of them under another id, beside what `extra` names. */
function draw({ fields, drifted, extra }) {
  const button = (name, index) => `<button id="${index < drifted ? 'new' : 'the'}${name}">${name}</button>`;
  document.body.innerHTML = `<main>${fields.map(button).join(' ')}</main><aside hidden></aside>`;
  let inner = document.querySelector('aside');
  inner.innerHTML = '<i></i>'.repeat(extra.elements ?? 0);
  inner.append('word '.repeat(extra.words ?? 0));
  for (let depth = 0; depth < extra.depth; depth++) inner = inner.appendChild(document.createElement('div'));
}

async function run({
  title = 'order',
  file = 'order.js',
  drifted = 0,
  uses = 1,
  // A read heals only after its whole timeout.
  timeout = drifted ? 3000 : 30_000,
  ...extra
}) {
  await page.evaluate(draw, { fields: FIELDS, drifted, extra });
  const read = [];
  const body = async () => {
    for (const name of FIELDS.slice(0, uses))
      read.push(await page.locator(`#the${name}`).textContent({ timeout }));
  };
  const error = await healing.test({ file, title }, body).catch((thrown) => thrown);
  console.log(JSON.stringify({ title, read, error: error?.name, message: error?.message }));
}

for (const step of process.argv.slice(2).map((json) => JSON.parse(json))) {
  if (!step.forever) await run(step);
  else for (let count = 0; ; count++) await run({ ...step, title: `${step.title} ${count}` });
}
await browser.close();
