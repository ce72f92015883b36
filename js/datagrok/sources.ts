// A Datagrok package's test code: its files, and where a call in its test bundle was written.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { SourcePlace } from '../generated/messages.js';
import type { ScriptPlace } from '../page/watcher/messages.js';
import { literally } from '../patterns.js';

const SCRIPT = /(?<!\.d)\.[jt]sx?$/;
const TEST_BUNDLE = /^package-test.*\.js$/;
const SOURCES_OF_A_MAP = /"sources":\s*(\[(?:\s*"(?:[^"\\]|\\.)*"\s*,?)*\s*\])/;

/** The lines of one test's declaration. */
export interface Declaration {
  file: string;
  first: number;
  last: number;
}

function filesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.sort().map((name) => join(folder, name));
}

function linesOf(file: string): string[] {
  return readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/);
}

/** A pattern for a call such as `test('title'`, in any quotes. */
function callWith(callee: string, title: string): RegExp {
  const spelled = literally(title).replace(/['"`]/g, '\\\\?$&');
  return new RegExp(`\\b${callee}\\(\\s*['"\`]${spelled}['"\`]`);
}

export class TestSources {
  /** The lines of each file in `src` that is not also part of the package's application. */
  readonly files: Map<string, string[]>;
  readonly entry: string;
  private readonly bundles = new Map<string, { lines: string[]; map: SourceMap; file: string }>();

  constructor(private readonly folder: string) {
    const application = new Set<string>();
    for (const file of filesIn(join(folder, 'dist')).filter((it) => it.endsWith('.js.map'))) {
      const [script, text] = [file.slice(0, -'.map'.length), readFileSync(file, 'utf8')];
      if (TEST_BUNDLE.test(basename(script)) && existsSync(script)) {
        this.bundles.set(basename(script), {
          lines: linesOf(script),
          map: new SourceMap(JSON.parse(text)),
          file,
        });
      } else {
        const sources: string[] = JSON.parse(SOURCES_OF_A_MAP.exec(text)?.[1] ?? '[]');
        for (const source of sources) application.add(this.pathOf(source, file));
      }
    }
    const own = filesIn(join(folder, 'src')).filter((file) => SCRIPT.test(file) && !application.has(file));
    this.files = new Map(
      own
        .filter((it) => !it.includes(`${sep}node_modules${sep}`, folder.length))
        .map((it) => [it, linesOf(it)]),
    );
    const entries = ['ts', 'js'].map((extension) => join(folder, `src/package-test.${extension}`));
    this.entry = entries.find(existsSync) ?? entries[0]!;
  }

  /** Webpack and Rspack name a source from the package's folder, and other bundlers from the map's. */
  private pathOf(source: string, map: string): string {
    const inPackage = /^webpack:\/\/.*?\/(\.\.?\/[^?]*)/.exec(source)?.[1];
    return inPackage ? resolve(this.folder, inPackage) : resolve(dirname(map), source);
  }

  /** The file that declares a test, or its category. One that makes up its titles counts as the entry's. */
  fileOf(category: string, test: string | null): string {
    const has = (call: RegExp) => (file: string) => this.files.get(file)!.some((line) => call.test(line));
    const ofCategory = [...this.files.keys()].filter(has(callWith('category', category)));
    return (test !== null && ofCategory.find(has(callWith('test', test)))) || (ofCategory[0] ?? this.entry);
  }

  /** A declaration is taken to end at the first line after it that is indented no deeper. */
  declarationOf(category: string, test: string): Declaration | undefined {
    const file = this.fileOf(category, test);
    const [lines, ofCategory, ofTest] = [
      this.files.get(file) ?? [],
      callWith('category', category),
      callWith('test', test),
    ];
    const from = lines.findIndex((line) => ofCategory.test(line));
    const first = lines.findIndex((line, index) => index >= from && ofTest.test(line));
    if (first < 0) return undefined;
    const depth = (line: string) => (line.trim() ? line.search(/\S/) : Infinity);
    const next = lines.findIndex((line, index) => index > first && depth(line) <= depth(lines[first]!));
    return { file, first: first + 1, last: next < 0 ? lines.length : next };
  }

  /** Whether the bundle that was built here has `method` at that place, as the one that runs does. */
  isCurrent(place: ScriptPlace, method: string): boolean {
    const line = this.bundleOf(place)?.lines[place.line - 1] ?? '';
    return line
      .slice(Math.max(place.column - method.length - 3, 0), place.column + method.length)
      .includes(method);
  }

  private bundleOf({ url }: ScriptPlace) {
    return this.bundles.get(url.split(/[?#]/)[0]!.split('/').at(-1)!);
  }

  /** Where a call of `method` is written, if that is in test code. */
  placeOf(place: ScriptPlace, method?: string): SourcePlace | undefined {
    const bundle = this.bundleOf(place);
    const entry = bundle?.map.findEntry(place.line - 1, place.column - 1);
    if (!bundle || !entry || !('originalSource' in entry)) return undefined;
    const file = this.pathOf(entry.originalSource, bundle.file);
    const text = this.files.get(file)?.[entry.originalLine];
    if (text === undefined) return undefined;
    // A map may point at the start of the statement, or just past the name.
    const named = method ? text.indexOf(method, entry.originalColumn - method.length) : -1;
    // A minifier may map a function that it inlined to the call of it. Only `find` can be renamed.
    if (method && method !== 'find' && named < 0) return undefined;
    return { file, line: entry.originalLine + 1, column: (named < 0 ? entry.originalColumn : named) + 1 };
  }
}
