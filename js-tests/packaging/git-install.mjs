// Checks `npm install git+file://…` of the latest commit. It makes a release build, so `npm test` leaves it out.
// Run it with `npm run test:git-install`, after a build.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { checkout } from '../support/project.mjs';
import { Consumer } from './consumer.mjs';

const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: checkout, encoding: 'utf8' }).trim();
const source = `git+${pathToFileURL(checkout).href.replace(/\/$/, '')}#${commit}`;
const consumer = new Consumer();
console.log(`Installing ${source}. The build takes minutes.`);
await consumer.install(['--allow-git=root', source], { PATH: process.env.PATH });
await consumer.assertItHealsAndRepairs();
console.log('The installed package heals, and its command repairs.');
