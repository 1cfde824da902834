import type { CiJob, CommitFiles } from './types.ts';

const targets = ['test', 'tests', 'lint', 'typecheck', 'check'];

/** Returns the Makefile's usual targets for tests and checks. make itself runs them. */
export async function readMakeTargets(commit: CommitFiles): Promise<CiJob[]> {
  const source = ['GNUmakefile', 'makefile', 'Makefile'].find((name) =>
    commit.files.includes(name),
  );
  if (!source) return [];
  const text = (await commit.read(source)) ?? '';
  return targets
    .filter((target) => new RegExp(`^${target} *:(?!=)`, 'm').test(text))
    .map((job) => ({ source, job, scripts: [{ command: `make ${job}`, dir: '.', env: {} }] }));
}
