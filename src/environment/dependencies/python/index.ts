import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Job, Need, Provision } from '../ecosystem.ts';
import { requirementsFile } from '../manifests.ts';
import { isProjectFolder, type Tree } from '../tree.ts';
import {
  borrowMachinePackages,
  describeDistributions,
  installEnvironment,
} from './environments.ts';
import { findPython, type Python } from './interpreter.ts';
import { readProjects } from './project.ts';
import { nameOf } from './requirements.ts';
import { updatedUvLocks } from './uv-lock.ts';

export function pythonNeeds(job: Job): Need[] {
  const manifests = job.tree.manifests.filter(
    (path) => isPythonManifest(path) && isProjectFolder(projectOf(path)),
  );
  const folders = [...new Set(manifests.map(projectOf))];
  const runsPytest = /\bpytest\b/.test(job.command);
  if (folders.length === 0 && !runsPytest && !/\b(python|pip)3?\b/.test(job.command)) return [];

  const essential = folders.includes('.') || /(^|-m |[;&|] *)pytest\b/.test(job.command);
  const manifest =
    manifests.find((path) => projectOf(path) === '.') ?? manifests[0] ?? 'the Python code';
  return [{ manifest, essential, provide: () => provide(job, folders, runsPytest) }];
}

function isPythonManifest(path: string): boolean {
  return /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/.test(path) || requirementsFile.test(path);
}

function projectOf(manifest: string): string {
  return dirname(manifest.replace(/(^|\/)requirements\/(?=[^/]+$)/, '$1'));
}

async function provide(job: Job, folders: string[], runsPytest: boolean): Promise<Provision> {
  const { tree, installer } = job;
  const python = await findPython(tree, installer);
  const { wanted, distributions, sourceFolders } = await readProjects(
    tree,
    folders,
    python,
    installer,
  );
  const lacksPytest = !wanted.requirements.map(nameOf).includes('pytest');
  if (lacksPytest && (folders.length > 0 || runsPytest)) wanted.requirements.push('pytest');

  const environment = wanted.requirements.every((requirement) => machineHas(python, requirement))
    ? await borrowMachinePackages(installer, python)
    : await installEnvironment(installer, python, wanted, distributions);
  const metadata =
    distributions.length > 0 ? [await describeDistributions(installer, distributions)] : [];
  const venv = join(environment, 'venv');
  return {
    readable: [environment, ...metadata],
    path: [join(venv, 'bin'), ...metadata.map((folder) => join(folder, 'bin'))],
    env: {
      VIRTUAL_ENV: venv,
      TROUPE_PYTHON_PATH: [...importRoots(tree, sourceFolders), ...metadata].join(delimiter),
      PIP_NO_INDEX: '1',
      PIP_DISABLE_PIP_VERSION_CHECK: '1',
      UV_NO_SYNC: '1',
      UV_OFFLINE: '1',
      UV_PROJECT_ENVIRONMENT: venv,
    },
    lockfiles: () => updatedUvLocks(job),
  };
}

/** Only pytest is ever taken from the machine, and only if any recent release will do. */
function machineHas({ pytestMajor }: Python, requirement: string): boolean {
  const match = /^pytest\s*(?:>=\s*(\d+)([\d.]*))?$/.exec(requirement);
  if (!match || pytestMajor === null) return false;
  const [, major = '0', rest = ''] = match;
  return pytestMajor > Number(major) || (pytestMajor === Number(major) && !/[1-9]/.test(rest));
}

function importRoots(tree: Tree, sourceFolders: string[]): string[] {
  return [...new Set([...sourceFolders, 'src'])]
    .map((folder) => join(tree.dir, folder))
    .filter((folder) => existsSync(folder));
}
