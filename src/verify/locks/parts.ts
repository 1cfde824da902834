import { posix } from 'node:path';
import type { Suite } from '../../core/test-report.ts';
import { keepCargoToml } from './cargo-toml.ts';
import { keepGoMod, keepTestMain } from './go.ts';
import { keepPackageJson, keepTsconfig } from './package-json.ts';
import { keepPom } from './pom.ts';
import { keepPyproject, keepPythonIni } from './python.ts';
import { keepInlineTests } from './rust.ts';
import { keepViteConfig } from './vite-config.ts';

/** Gives the content that may stand. An absent file is the empty string. */
type Keeper = (before: string, after: string, suites: Suite[]) => string;

const keepers: [RegExp, Keeper][] = [
  [/^package\.json$/, keepPackageJson],
  [/^pyproject\.toml$/, keepPyproject],
  [/^(setup\.cfg|tox\.ini)$/, keepPythonIni],
  [/^tsconfig.*\.json$/, keepTsconfig],
  [/^vite\.config\.[cm]?[jt]s$/, keepViteConfig],
  [/^go\.mod$/, keepGoMod],
  [/_test\.go$/, keepTestMain],
  [/^Cargo\.toml$/, keepCargoToml],
  [/\.rs$/, keepInlineTests],
  [/^pom\.xml$/, keepPom],
];

/** Whether engineers may change only some of this file. */
export function hasLockedParts(path: string): boolean {
  return keeperOf(path) !== undefined;
}

/**
 * The content that may stand when an engineer changes a partly locked file from `before` to `after`; undefined stands
 * for no file. It is `after` itself, byte for byte, when no locked part changed.
 */
export function keepLockedParts(
  path: string,
  before: string | undefined,
  after: string | undefined,
  suites: Suite[],
): string | undefined {
  const keep = keeperOf(path);
  if (!keep || before === after) return after;
  const kept = keep(before ?? '', after ?? '', suites);
  if (kept === (after ?? '')) return after;
  return after === undefined || kept === '' ? before : kept;
}

function keeperOf(path: string): Keeper | undefined {
  return keepers.find(([name]) => name.test(posix.basename(path)))?.[1];
}
