// Finds the addon and the executable.
import { join } from 'node:path';

export const PACKAGE_DIR: string = join(__dirname, '..');

export function addonPath(): string {
  return join(PACKAGE_DIR, 'native', 'self-heal.node');
}

export function executablePath(): string {
  return join(PACKAGE_DIR, 'native', process.platform === 'win32' ? 'self-heal.exe' : 'self-heal');
}
