// Writes the generated screens as a corpus: node bench/generated/write.mjs [folder] [seed]
import { join } from 'node:path';
import { CACHE, writeScreen } from '../corpus.mjs';
import { generateScreens } from './screens.mjs';

const [folder = join(CACHE, 'generated'), seed = '1'] = process.argv.slice(2);
const screens = generateScreens(seed);
for (const screen of screens) writeScreen(folder, screen);
console.log(
  `${screens.length} screens with ${screens.flatMap(({ cases }) => cases).length} cases in ${folder}`,
);
