// The project that this process's own calls of the core API write to.
import { Project } from '../js-tests/support/project.mjs';

/** @type {Project | undefined} */
let project;

/** A process has one project, the one around its folder at the first call, so the parts share it. */
export function enterProject() {
  project ??= new Project();
  process.chdir(project.root);
  return project;
}
