// Finds the addon and the executable: in `native/` after a build from source, or else in this platform's package.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const PACKAGE_DIR: string = join(__dirname, '..');

/** Each has a package in `npm/`. */
export const PLATFORMS: string[] = [
  'darwin-arm64',
  'darwin-x64',
  'linux-arm64-gnu',
  'linux-x64-gnu',
  'linux-x64-musl',
  'win32-x64',
];

export function thisPlatform(): string {
  if (process.platform !== 'linux') return `${process.platform}-${process.arch}`;
  // A whole report would look up the name of every open socket.
  const report = Object.assign(process.report, { excludeNetwork: true }).getReport();
  const { glibcVersionRuntime } = (report as { header: { glibcVersionRuntime?: string } }).header;
  return `linux-${process.arch}-${glibcVersionRuntime ? 'gnu' : 'musl'}`;
}

function folder(): string {
  const built = join(PACKAGE_DIR, 'native');
  if (existsSync(built)) return built;
  const platform = thisPlatform();
  if (!PLATFORMS.includes(platform)) {
    throw new Error(
      `there is no build for ${platform}, only for ${PLATFORMS.join(', ')}. ` +
        'With Rust on PATH, installing self-heal from its git repository builds one',
    );
  }
  try {
    return dirname(require.resolve(`self-heal-${platform}/package.json`));
  } catch {
    throw new Error(
      `the package self-heal-${platform} is not installed. It is an optional dependency of self-heal: ` +
        'install again on this machine, without `--omit=optional`',
    );
  }
}

export function addonPath(): string {
  return join(folder(), 'self-heal.node');
}

export function executablePath(): string {
  return join(folder(), process.platform === 'win32' ? 'self-heal.exe' : 'self-heal');
}
