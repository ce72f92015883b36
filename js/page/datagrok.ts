// What Datagrok's own API knows about the page. Only calls that read are used: `DG.Widget.fromRoot`
// would construct a widget, and `DG.View.fromRoot` would move the element.
import type { Platform } from './collector/page-facts.js';

interface Widget {
  root?: Element;
  type?: unknown;
  title?: unknown;
}

interface DatagrokWindow {
  grok?: { shell?: { v?: Widget | null; build?: { client?: { version?: unknown } } } };
  DG?: {
    Widget: { getAll(): Widget[] };
    Dialog: { getOpenDialogs(): Widget[] };
    toJs(dart: unknown): Widget;
  };
}

/** The type of a JavaScript widget that declares none. */
const UNTYPED = 'Unknown';

/** The API's getters call into the Dart client, which throws while it starts and for a closed widget. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function text(read: () => unknown): string {
  const value = attempt(read);
  return typeof value === 'string' ? value : '';
}

/** The platform's major and minor version; empty on any other page. */
export function release(view: Window | null): string {
  const { grok } = (view ?? {}) as DatagrokWindow;
  return text(() => grok?.shell?.build?.client?.version)
    .split('.', 2)
    .join('.');
}

/** The platform's version, its current view and its widgets; nothing on any other page. */
export function datagrok(view: Window | null): Platform | undefined {
  const { grok, DG } = (view ?? {}) as DatagrokWindow;
  const shell = grok?.shell;
  if (!shell || !DG) return undefined;
  const widgets: Platform['widgets'] = [];
  const add = (list: () => Widget[], describe: (widget: Widget) => { type: string; title?: string }) => {
    for (const listed of attempt(list) ?? [])
      attempt(() => {
        // The lists can hold Dart objects that have no JavaScript wrapper yet.
        const widget = listed.root ? listed : DG.toJs(listed);
        const { type, title } = describe(widget);
        if (widget.root && type && type !== UNTYPED) widgets.push({ root: widget.root, type, title });
      });
  };
  add(
    () => DG.Widget.getAll(),
    (widget) => ({ type: text(() => widget.type) }),
  );
  // Dialogs come last, since a later entry for the same root wins.
  add(
    () => DG.Dialog.getOpenDialogs(),
    (dialog) => ({ type: 'Dialog', title: text(() => dialog.title) }),
  );
  return { version: text(() => shell.build?.client?.version), view: text(() => shell.v?.type), widgets };
}
