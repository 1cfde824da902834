import { basename } from 'node:path';

const NAMES = new Set([
  'package.json', 'package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', 'yarn.lock', '.npmrc',
  'pyproject.toml', 'setup.py', 'setup.cfg', 'uv.lock', 'go.mod', 'go.sum', 'go.work', 'Cargo.toml', 'Cargo.lock', 'pom.xml',
]);

/** Whether a file, by its path in the tree, bears on which dependencies are installed. */
export function isManifest(path: string): boolean {
  return NAMES.has(basename(path)) || /(^|\/)([^/]*requirements[^/]*|requirements\/[^/]+)\.txt$/.test(path);
}
