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
/** The same, for a project whose package.json names such a package. */
const rulesByPackage: [RegExp, string[]][] = [
  [/"@playwright\/test"/, ['/test-results/', '/playwright-report/']],
  [/"(better-)?sqlite3"/, ['*.db', '*.db-*', '*.sqlite', '*.sqlite-*']],
];
const commonRules = ['.env', '.DS_Store'];

/** Returns `commit`, with a commit on top that adds a `.gitignore` if a new project still lacks one. */
export async function addGitignore(store: Store, state: RunState, commit: string): Promise<string> {
  if ((await store.listEntries(state.start)).length > 0) return commit;
  const files = await store.listFiles(commit);
  if (files.length === 0 || files.includes('.gitignore')) return commit;
  const manifest = (await store.readFile(commit, 'package.json')) ?? '';
  const rules = [
    ...rulesByLanguage.filter(([sign]) => files.some((path) => sign.test(path))),
    ...rulesByPackage.filter(([sign]) => sign.test(manifest)),
  ].flatMap(([, each]) => each);
  const id = await store.writeBlob(`${[...new Set([...rules, ...commonRules])].join('\n')}\n`);
  const tree = await store.editTree(commit, [], [{ path: '.gitignore', mode: '100644', id }]);
  return store.commit(tree, [commit], 'Add a .gitignore\n');
}
