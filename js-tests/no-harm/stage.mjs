// The page that each call meets, and what the call did to it.

const FIELD = `<input id="target" aria-label="City" placeholder="Town" value="Oslo" aria-invalid="true"
  aria-errormessage="fault">`;
const SIZES = '<option selected>Small<option>Large</select>';
const TARGETS = {
  button: `<button id="target" class="wide action" title="Keep it" data-testid="save" draggable="true"
    ><img alt="Disk" width="9" height="9">Save</button>`,
  checkbox: '<input id="target" type="checkbox" aria-label="Gift">',
  checked: '<input id="target" type="checkbox" aria-label="Gift" checked>',
  disabled: '<button id="target" disabled>Save</button>',
  empty: '<span id="target"></span>',
  field: FIELD,
  file: '<input id="target" type="file" aria-label="Receipt">',
  focused: FIELD.replace('<input', '<input data-focus'),
  frame: '<iframe id="target" title="Terms" srcdoc="<p>Inside</p>"></iframe>',
  multiple: `<select id="target" aria-label="Size" multiple>${SIZES}`,
  select: `<select id="target" aria-label="Size">${SIZES}`,
};

export const STAGE_HTML = `<!doctype html><title>Stage</title><h1>Order</h1><main></main>
<p id="fault">Too short</p><p id="bin">Bin</p><button>Cancel</button>
<script>
  const events = [];
  for (const type of ['pointerdown', 'click', 'keydown', 'input', 'change', 'focusin', 'drop'])
    addEventListener(type, (event) => events.push(type + ' on ' + event.target.localName), true);
  addEventListener('dragover', (event) => event.preventDefault());
  async function arrange(html) {
    document.activeElement.blur();
    document.querySelector('main').innerHTML = html;
    document.querySelector('[data-focus]')?.focus();
    await Promise.all([...document.querySelectorAll('iframe')].map((it) => new Promise((done) => (it.onload = done))));
    events.length = 0;
  }
  const effects = () => ({ events, html: document.querySelector('main').outerHTML, value: document.querySelector('#target')?.value });
</script>`;

/** Puts `copies` of the target into the page or frame. */
export const arrange = (frame, element, copies) =>
  frame.evaluate((html) => window.arrange(html), TARGETS[element ?? 'button'].repeat(copies));

/** What a test could tell of a call: its result or its error, and its effects on the page. */
export async function observe(frame, call) {
  let outcome;
  try {
    outcome = { result: (await call()) ?? null };
  } catch (error) {
    const headline = error.message.split('\n')[0];
    const refusal = /not healed \((\w+)\)/.exec(error.message)?.[1];
    outcome = {
      error: error.name,
      class: error.constructor.name,
      headline,
      matcher: error.matcherResult?.name,
      refusal,
    };
  }
  return { ...outcome, ...(await frame.evaluate('effects()')) };
}
