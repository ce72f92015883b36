// Icon buttons that only a picture tells apart. `#target` is the cross.
const ICONS = { plus: 'M8 1v14M1 8h14', cross: 'M2 2l12 12M14 2L2 14', arrow: 'M1 8h14M9 2l6 6-6 6' };

/** The markup of the buttons is the same. Only the style sheet says which picture each shows. */
function toolbar(icons, { isRestyled = false } = {}) {
  const [pen, paper, size] = isRestyled ? ['white', 'navy', 44] : ['black', 'silver', 36];
  const picture = (icon) =>
    `url("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'><path d='${ICONS[icon]}' fill='none' stroke='${pen}' stroke-width='2'/></svg>")`;
  const rules = icons.map(
    (icon, n) => `nav > :nth-child(${n + 1}) { background: ${paper} ${picture(icon)} no-repeat center }`,
  );
  const buttons = icons.map((icon) =>
    icon === 'cross' && !isRestyled ? '<button id="target"></button>' : '<button></button>',
  );
  return `<style>button { width: ${size}px; height: ${size}px; border: 1px solid gray; border-radius: 6px } ${rules.join('')}</style>
    <nav>${buttons.join('')}</nav>`;
}

export const GREEN = toolbar(['plus', 'cross', 'arrow']);
export const MOVED = toolbar(['cross', 'arrow', 'plus'], { isRestyled: true });
export const REMOVED = toolbar(['plus', 'arrow', 'plus'], { isRestyled: true });
