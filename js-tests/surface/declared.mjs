// The part of the public surface that can be read without running a test: one line for each name.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '../support/project.mjs';

const readJson = (path) => JSON.parse(readFileSync(join(checkout, path), 'utf8'));

/** Prints the members of one entry. Playwright's own exports are not ours to keep. */
const LIST_MEMBERS = `const [entry, way] = process.argv.slice(2);
const load = async (name) => (way === 'import' ? import(name) : require(name));
const members = (value, path) => Object.entries(value).flatMap(([name, it]) =>
  [path + name + ' ' + typeof it, ...(/^(healing|audit)$/.test(name) ? members(it, path + name + '.') : [])]);
load(entry).then(async (ours) => {
  const theirs = entry.endsWith('playwright') ? await load('@playwright/test') : {};
  const isOurs = ([name]) => !/^__|^module.exports$/.test(name) && (!(name in theirs) || /^(test|expect)$/.test(name));
  console.log(members(Object.fromEntries(Object.entries(ours).filter(isOurs)), '').join('\\n'));
});`;

export async function exportsOf(project) {
  project.write({ 'members.cjs': LIST_MEMBERS });
  const entries = Object.keys(readJson('package.json').exports).map((it) => `self-heal${it.slice(1)}`);
  const lines = entries.map((entry) => `entry ${entry}`);
  for (const entry of entries.filter((it) => !/[*.]/.test(it))) {
    for (const way of ['import', 'require']) {
      const { stdout } = await project.node(['members.cjs', entry, way]);
      lines.push(...(stdout.match(/.+/g)?.map((member) => `${way} ${entry} ${member}`) ?? []));
    }
  }
  return lines;
}

/** Commands, their flags, whether each takes a value, and the values that the help lists. */
export async function commandsOf(project, command = []) {
  const { stdout } = await project.selfHeal([...command, '--help']);
  const name = ['self-heal', ...command].join(' ');
  const lines = [`command ${name}`];
  for (const option of stdout.split(/^(?= +(?:-\w, )?--)/m).slice(1)) {
    const [, short, long, takesValue] = /^ +(?:(-\w), )?(--[\w-]+)( <)?/.exec(option);
    const listed = /\[possible values: (.*?)\]/.exec(option)?.[1].split(', ');
    const values = listed ?? option.match(/(?<=^ +- )[\w-]+/gm) ?? [];
    const flags = [short, long].filter(Boolean).map((flag) => flag + (takesValue ? ' VALUE' : ''));
    lines.push(...[...flags, ...values.map((value) => `${long}=${value}`)].map((it) => `flag ${name} ${it}`));
  }
  const children = /^Commands:\n((?: .*\n)+)/m.exec(stdout)?.[1].match(/(?<=^ {2})(?!help)[\w-]+/gm) ?? [];
  for (const child of children) lines.push(...(await commandsOf(project, [...command, child])));
  return lines;
}

function keysOf(schema, path, root) {
  if (schema.$ref)
    return keysOf(
      root.$defs?.[schema.$ref.split('/').at(-1)] ?? root.definitions[schema.$ref.split('/').at(-1)],
      path,
      root,
    );
  const choices = [schema.allOf, schema.anyOf, schema.oneOf].flatMap((it) => it ?? []);
  return [
    ...(schema.enum ?? ('const' in schema ? [schema.const] : [])).map((value) => `${path}=${value}`),
    ...choices.flatMap((choice) => keysOf(choice, path, root)),
    ...(schema.items ? keysOf(schema.items, `${path}[]`, root) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, property]) => [
      `${path}.${name}`,
      ...keysOf(property, `${path}.${name}`, root),
    ]),
  ];
}

/** The published schemas, the keys and values of the config, and the fields of an event that the API hands out. */
export function schemas() {
  const [config, event] = ['config', 'healing-event'].map((name) => readJson(`schemas/${name}.schema.json`));
  const fields = Object.entries(event.properties).flatMap(([name, property]) => [
    `event .${name}`,
    ...(/^(reason|band|kind)$/.test(name) ? keysOf(property, `event .${name}`, event) : []),
  ]);
  const files = readdirSync(join(checkout, 'schemas')).map((name) => `schema ${name}`);
  return [...files, ...keysOf(config, 'config ', config), ...fields];
}

export async function playgroundRoutes() {
  const { ROUTES } = await import('../../playground/site/api/routes.js');
  const { PAGES } = await import('../../playground/site/pages.js');
  return [
    ...ROUTES.map(({ method, path }) => `route ${method} /api/${path}`),
    ...PAGES.flatMap(({ path, switches = [] }) =>
      ['', ...switches.map((it) => `?${it}`)].map((query) => `route GET /${path}${query}`),
    ),
  ];
}
