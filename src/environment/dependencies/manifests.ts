import { basename } from 'node:path';

const manifestNames: string[] = [
  'package.json',
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'go.mod',
  'go.work',
  'Cargo.toml',
  'pom.xml',
];

/** `requirements.txt`, `dev-requirements.txt`, `requirements/test.txt` and the like. */
export const requirementsFile: RegExp = /(^|\/)([^/]*requirements[^/]*|requirements\/[^/]+)\.txt$/;

/** Whether a file, by its path in the tree, declares dependencies. Lockfiles are looked for beside these. */
export function isManifest(path: string): boolean {
  return manifestNames.includes(basename(path)) || requirementsFile.test(path);
}
