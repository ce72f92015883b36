// The whole job, on real projects' own tests: record on one release, then heal, repair and review on a later one.
import jupyterChat from '../upgrade/projects/jupyter-chat.mjs';
import jupyterlab from '../upgrade/projects/jupyterlab.mjs';
import openmct from '../upgrade/projects/openmct.mjs';
import { runStages, STAGE_NAMES } from '../upgrade/stages.mjs';
import { tablesOf } from '../upgrade/tables.mjs';

const PROJECTS = [openmct, jupyterlab, jupyterChat];

/** @type {(chosen: string[] | undefined, known: string[], kind: string) => string[]} */
function choose(chosen, known, kind) {
  const unknown = chosen?.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no ${kind} named "${unknown}". Choose from: ${known.join(', ')}.`);
  return chosen ?? known;
}

/** @type {(project: import('../upgrade/stages.mjs').Project) => typeof project} */
const sampleOf = (project) => ({ ...project, name: `${project.name}-quick`, keep: project.sample.join('|') });

/** @param {import('../run.mjs').Options} options */
export default async function upgrade(options) {
  const names = choose(
    options.projects,
    PROJECTS.map(({ name }) => name),
    'project',
  );
  const stages = choose(options.stages, [...STAGE_NAMES, 'missing'], 'stage');
  const chosen = PROJECTS.filter(({ name }) => names.includes(name));
  const upgrades = (options.quick ? chosen.map(sampleOf) : chosen).map((project) => ({
    project,
    results: runStages(project, stages),
  }));
  const complete = upgrades.filter(({ project, results }) => {
    const missing = STAGE_NAMES.filter((name) => !results[name]);
    if (missing.length > 0)
      console.error(`${project.title} is scored after these stages: ${missing.join(', ')}.`);
    return missing.length === 0;
  });
  return complete.length > 0 ? tablesOf(complete) : [];
}
