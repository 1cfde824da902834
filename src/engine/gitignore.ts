import type { RunState } from '../core/state.ts';
import type { Store } from '../git/store.ts';

/** What to ignore in a project that has such a file. */
const rulesByLanguage: [RegExp, string[]][] = [
  [/package\.json$|\.[cm]?[jt]sx?$/, ['node_modules/', 'dist/', '/coverage/', '*.tsbuildinfo']],
  [
    /\.py$|pyproject\.toml$/,
    ['__pycache__/', '.venv/', '*.egg-info/', '.pytest_cache/', '.coverage', '/build/', 'dist/'],
  ],
  [/go\.mod$|\.go$/, ['*.test', '/coverage.out']],
  [/Cargo\.toml$|pom\.xml$/, ['/target/']],
  [/\.gradle(\.kts)?$/, ['.gradle/', '/build/']],
  [/\.[cf]sproj$/, ['bin/', 'obj/']],
  [/Gemfile$/, ['/.bundle/', '/vendor/bundle/']],
  [/composer\.json$/, ['/vendor/']],
  [/\.(c|cc|cpp)$/, ['*.o', '/build/']],
];
const commonRules = ['.env', '.DS_Store'];

/** Returns `commit`, with a commit on top that adds a `.gitignore` if a new project still lacks one. */
export async function addGitignore(store: Store, state: RunState, commit: string): Promise<string> {
  if ((await store.listEntries(state.start)).length > 0) return commit;
  const files = await store.listFiles(commit);
  if (files.length === 0 || files.includes('.gitignore')) return commit;
  const rules = rulesByLanguage
    .filter(([sign]) => files.some((path) => sign.test(path)))
    .flatMap(([, each]) => each);
  const id = await store.writeBlob(`${[...new Set([...rules, ...commonRules])].join('\n')}\n`);
  const tree = await store.editTree(commit, [], [{ path: '.gitignore', mode: '100644', id }]);
  return store.commit(tree, [commit], 'Add a .gitignore\n');
}
