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

/** Returns the lines that a target runs, with a call of make for its prerequisites first. */
export function parseMakeRecipe(target: string, makefile: string): string[] {
  const [, prerequisites = '', recipe = ''] =
    new RegExp(`^${target} *:(.*)\\r?\\n((?:\\t.*\\r?\\n?)*)`, 'm').exec(makefile) ?? [];
  const names = prerequisites.replace(/#.*/, '').trim();
  const commands = recipe.replace(/\\\r?\n\t/g, ' ').replace(/^\t[@-]*/gm, '');
  const lines = /^\.ONESHELL:/m.test(makefile) ? [commands] : commands.split('\n');
  return names ? [`make ${names}`, ...lines] : lines;
}

/** Returns the lines of the recipes that a call of make leads to. Empty for any other command. */
export function listRecipeLines(command: string, makefile: string, seen: string[] = []): string[] {
  const called = /^make ([\w -]+)$/.exec(command)?.[1]?.split(' ') ?? [];
  return called
    .filter((target) => !seen.includes(target))
    .flatMap((target) =>
      parseMakeRecipe(target, makefile).flatMap((line) => [
        line,
        ...listRecipeLines(line, makefile, [...seen, target]),
      ]),
    );
}
