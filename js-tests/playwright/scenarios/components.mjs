// A custom element whose shadow root holds one button is that button.
const DEFINITIONS = `<script>
  const templates = {
    'ui-button': '<style>:host { display: inline-block }</style><button><slot></slot></button>',
    'ui-alert': '<div role=alert><slot></slot></div>',
  };
  for (const [name, html] of Object.entries(templates))
    customElements.define(name, class extends HTMLElement {
      connectedCallback() {
        this.attachShadow({ mode: 'open' }).innerHTML = html;
        this.shadowRoot.lastChild.disabled = this.hasAttribute('disabled');
      }
    });
</script>`;
const page = (body) => `<h1>Map</h1>${body}<p>Scale 1:500</p>${DEFINITIONS}`;
const icon = (path) => `<svg width=16 height=16><path d="${path}"/></svg>`;
const zoomOut = (tag) => `<${tag} title="Zoom out" data-command=out>${icon('M0 0L9 1L3 9')}</${tag}>`;
const tools = (tag, state = '') =>
  page(`<div><!--it--><${tag} title="Zoom in" data-command=in ${state}>${icon('M0 0L9 9L0 9')}</${tag}>
    ${zoomOut(tag)}</div>`);
const ZOOM_IN = 'button[data-command=in]';
const MOVED = { green: tools('button'), later: tools('ui-button') };
const DISABLED = { green: tools('button'), later: tools('ui-button', 'disabled') };
const click = ({ page }) => page.locator(ZOOM_IN).click();
const isEnabled = ({ page, expect }) => expect(page.locator(ZOOM_IN)).toBeEnabled();

export default [
  {
    title: 'a button that became a custom element heals without a flag',
    ...MOVED,
    test: click,
    heals: 'HIGH',
  },
  {
    title: 'so does a list of that one button',
    ...MOVED,
    test: async ({ page, expect }) => expect(await page.$$(ZOOM_IN)).toHaveLength(1),
    heals: true,
  },
  { title: 'a check of its state heals', ...MOVED, test: isEnabled, heals: true },
  {
    title: 'a check of its state sees the button inside, since the host is always enabled',
    ...DISABLED,
    test: isEnabled,
    fails: /Received: disabled/,
    after: 1,
  },
  {
    title: 'a click on a disabled custom button is refused',
    ...DISABLED,
    test: click,
    fails: 'all_tiers_missed',
    rule: 'unfit',
  },
  {
    title: 'the custom button beside one that went is not taken for it',
    green: tools('button'),
    later: page(`<div>${zoomOut('ui-button')}</div>`),
    test: click,
    fails: /not healed \(all_tiers_missed\)/,
  },
  {
    title: 'an alert keeps its role when that moves into a shadow root',
    green: page('<div role=alert class=note>Route saved</div>'),
    later: page('<ui-alert class=note>Route saved</ui-alert>'),
    test: ({ page, expect }) => expect(page.locator('div.note')).toHaveText('Route saved'),
    heals: true,
  },
];
