import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runUserGit } from '../../git/git.ts';
import { parsePackageJson } from '../../verify/runners/detect/tree.ts';
import { readText } from '../read-text.ts';

/** What `init` learns of a repository. */
export interface Survey {
  /** Checks that the repository itself declares. */
  checks: string[];
  /** Checks that are usual for its language, but that it may never have passed. */
  likelyChecks: string[];
  githubRepo?: string;
}

const checkScripts = ['lint', 'typecheck', 'type-check'];
const checkOfManifest = {
  'go.mod': 'go vet ./...',
  'Cargo.toml': 'cargo clippy -- -D warnings',
  'pyproject.toml': 'ruff check .',
};

export async function surveyRepository(root: string): Promise<Survey> {
  // Outside a repository, or without git, there is no origin to learn.
  const origin = await runUserGit(root, ['config', '--get', 'remote.origin.url']).catch(() => '');
  const scripts = await scriptNames(root);
  return {
    checks: checkScripts.filter((name) => scripts.includes(name)).map((name) => `npm run ${name}`),
    likelyChecks: Object.entries(checkOfManifest).flatMap(([manifest, check]) =>
      existsSync(join(root, manifest)) ? [check] : [],
    ),
    githubRepo: /github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(origin)?.[1],
  };
}

async function scriptNames(root: string): Promise<string[]> {
  const { text } = await readText(join(root, 'package.json'));
  return Object.keys(parsePackageJson(text)?.scripts ?? {});
}
