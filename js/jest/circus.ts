// The parts of Jest's test runner, jest-circus, that we read. Written out, so that our types need no Jest.

export interface Group {
  type: 'describeBlock';
  name: string;
  mode?: 'skip' | 'only' | 'todo';
  parent?: Group;
  children: (Group | Test)[];
  hooks: Hook[];
}

export interface Test {
  type: 'test';
  name: string;
  mode?: 'skip' | 'only' | 'todo';
  parent: Group;
  fn: (...args: unknown[]) => unknown;
  timeout?: number;
  concurrent?: boolean;
  failing?: boolean;
  /** Each is an error, or a pair of what was thrown and an error with the test's place. */
  errors: unknown[];
}

export interface Hook extends Pick<Test, 'parent' | 'fn' | 'timeout'> {
  type: 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach';
}

export interface State {
  rootDescribeBlock: Group;
  hasFocusedTests: boolean;
  testNamePattern?: RegExp | null;
  testTimeout: number;
  unhandledErrors: unknown[];
}

export interface Event {
  name: string;
  test?: Test;
  hook?: Hook;
  error?: unknown;
}

/** The titles of its groups, then its own. The root group has none. */
export function titlesOf(item: Group | Test): string[] {
  return item.parent ? [...titlesOf(item.parent), item.name] : [];
}

export function testsOf(group: Group): Test[] {
  return group.children.flatMap((child) => (child.type === 'test' ? [child] : testsOf(child)));
}

export function hooksOf(group: Group): Hook[] {
  return [
    ...group.hooks,
    ...group.children.flatMap((child) => (child.type === 'test' ? [] : hooksOf(child))),
  ];
}

function isSkipped(item: Group | Test | undefined): boolean {
  return !!item && (item.mode === 'skip' || item.mode === 'todo' || isSkipped(item.parent));
}

export function willRun(test: Test, { hasFocusedTests, testNamePattern }: State): boolean {
  const isChosen = !hasFocusedTests || test.mode === 'only';
  return isChosen && !isSkipped(test) && (testNamePattern?.test(titlesOf(test).join(' ')) ?? true);
}
