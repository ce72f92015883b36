// Asks the agent in the page what a chain matches, and puts the agent there when it is missing.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Link } from '../generated/messages.js';
import { AGENT_KEY, type ProbeRequest, type ProbeWishes, type Sighting } from '../page/messages.js';
import type { Driver } from './call.js';
import { pictureOf } from './pictures.js';
import type { HeldSnapshot, TestScope } from './scope.js';

/** The page did not answer: it navigated or closed, or the selector is invalid. The runner will say which. */
export class NoAnswer extends Error {}

let bundle: string | undefined;

/** Statements that put the agent into a document. `documentName` is an expression. */
export function agentSource(documentName = `'${randomUUID().slice(0, 13)}'`): string {
  bundle ??= readFileSync(join(__dirname, '../page/agent.bundle.js'), 'utf8');
  return `const DOCUMENT_NAME = ${documentName}; ${bundle}\n`;
}

/** Runners send a function's text. Written as text, it is safe from the coverage tools of the user's suite. */
function inPage<Answer>(body: string): () => Answer | undefined {
  return Object.assign(() => undefined, { toString: () => `(matches, request) => { ${body} }` });
}

/** Calls a method of the agent with all that the chain matches. The method must not return `undefined`. */
export async function askAgent<Answer>(
  driver: Driver,
  chain: Link[],
  method: string,
  request: unknown,
): Promise<Answer> {
  const call = `return window[Symbol.for('${AGENT_KEY}')]?.${method}(matches, request);`;
  const ask = (body: string) =>
    driver.evaluateAll(chain, inPage<Answer>(body), request).catch((cause) => {
      throw new NoAnswer('the page did not answer', { cause });
    });
  let answer = await ask(call);
  if (answer === undefined) answer = await ask(agentSource() + call);
  if (answer === undefined) throw new NoAnswer('the page does not keep our script');
  return answer;
}

/** A sighting whose snapshot, if it has one, is whole. */
export type Seen = Omit<Sighting, 'snapshot'> & { snapshot?: HeldSnapshot };

/** The text for the addon. A patch follows the whole snapshot with which the held text begins. */
export function textOf(
  { text, patches }: NonNullable<Sighting['snapshot']>,
  held?: string,
): string | undefined {
  return patches ? held && `${held.split('\n', 1)[0]}\n${text}` : text;
}

export async function probe(
  scope: TestScope,
  driver: Driver,
  chain: Link[],
  wishes: ProbeWishes = {},
): Promise<Seen> {
  const { held, name, options } = scope;
  const request: ProbeRequest = {
    ...wishes,
    scope: name,
    options: scope.agentOptions,
    held: held?.name,
    // A screenshot counts only if a second snapshot has the very same text.
    takesPatch: !options.enableScreenshots,
  };
  const sighting = await askAgent<Sighting>(driver, chain, 'probe', request);
  if (sighting.problem) throw new Error(sighting.problem);
  const { snapshot, ...facts } = sighting;
  if (!snapshot) return facts;
  const text = textOf(snapshot, held?.text);
  const isUnchanged = async () =>
    (await askAgent<Sighting>(driver, chain, 'probe', { ...request, snapshot: 'fresh', followStep: false }))
      .snapshot?.text === text;
  const screenshot =
    text && options.enableScreenshots
      ? await pictureOf(driver, chain, options.limits.screenshot, isUnchanged)
      : undefined;
  scope.held = text === undefined ? held : { name: snapshot.name, text, screenshot };
  return { ...facts, snapshot: scope.held };
}

/** Makes a sighting's snapshot the one that the addon works on. */
export function show(scope: TestScope, { snapshot }: Seen): boolean {
  if (snapshot) scope.native.show(snapshot.name, snapshot.text, snapshot.screenshot);
  return snapshot !== undefined;
}

/** `prefix`, or where that finds a document and no element, the document's root. */
export function elementsOf(prefix: Link[]): Link[] {
  const isDocument = prefix.length === 0 || prefix.at(-1)?.kind === 'enterFrame';
  return isDocument ? [...prefix, { kind: 'selector', selector: ':root' }] : prefix;
}

/** The root of the document in which a chain ends. */
export function documentOf(chain: Link[]): Link[] {
  return elementsOf(chain.slice(0, chain.findLastIndex(({ kind }) => kind === 'enterFrame') + 1));
}

/** A chain that matches nothing, for an anchor without a selector. */
export const NOTHING: Link[] = [{ kind: 'selector', selector: ':not(*)' }];

/** The first link of a look-up on an element handle. */
export const HANDLE: Link = { kind: 'handle' };

export function isOnAHandle(chain: Link[]): boolean {
  return chain[0]?.kind === 'handle';
}
