import { quote } from 'shell-quote';
import { parseDocument } from 'yaml';
import { isObject } from '../../core/json.ts';
import type { CiStep, CommitFiles } from './types.ts';

// pre-commit and GitHub's actions fetch their linters from git hosts, which the sandbox cannot reach.
// The same linters are installed from their registry here.

type Table = Record<string, unknown>;

export const preCommitFile = '.pre-commit-config.yaml';

/** By the id of a hook: its package, and its command in the form that changes nothing. */
const pythonHooks: Record<string, [name: string, command: string]> = {
  ruff: ['ruff', 'ruff check --force-exclude'],
  'ruff-check': ['ruff', 'ruff check --force-exclude'],
  'ruff-format': ['ruff', 'ruff format --check --force-exclude'],
  black: ['black', 'black --check'],
  isort: ['isort', 'isort --check-only --filter-files'],
  flake8: ['flake8', 'flake8'],
  mypy: ['mypy', 'mypy'],
};
/** Hooks whose program comes with the repository's own dependencies or toolchain. */
const otherHooks: Record<string, [command: string, files: string]> = {
  prettier: ['prettier --check --ignore-unknown', ''],
  eslint: ['npx --no-install eslint', String.raw`\.[cm]?jsx?$`],
};
const extensionsByType: Record<string, string> = {
  python: 'py',
  pyi: 'pyi',
  javascript: '[cm]?js',
  jsx: 'jsx',
  ts: '[cm]?ts',
  tsx: 'tsx',
  go: 'go',
  rust: 'rs',
  java: 'java',
  shell: '(ba)?sh',
  markdown: 'md',
  json: 'json',
  yaml: 'ya?ml',
  toml: 'toml',
};
const fixingOption = /^--(fix|fix-only|unsafe-fixes|exit-non-zero-on-\w+|write|show-fixes)$/;
const actions: [uses: RegExp, hook: string][] = [
  [/^(astral-sh|chartboost)\/ruff-action@/, 'ruff'],
  [/^psf\/black@/, 'black'],
  [/^isort\/isort-action@/, 'isort'],
];

/** Returns the steps that stand for pre-commit's hooks and for the actions that run a linter. */
export async function readLinterSteps(commit: CommitFiles): Promise<CiStep[]> {
  const hooks = await readHooks(commit);
  return [...(await readActionSteps(commit)), ...hooks.flatMap(toSteps)];
}

/** Returns the ids of pre-commit's hooks for which there is no step. */
export async function listUnknownHooks(commit: CommitFiles): Promise<string[]> {
  const hooks = await readHooks(commit);
  return hooks.filter((hook) => toSteps(hook).length === 0).map(({ id }) => String(id));
}

/** Returns a command that passes the tracked files which match every pattern to `command`. */
export function withFiles(command: string, patterns: string[], excluded: string[] = []): string {
  const toFilter = (flags: string) => (pattern: string) =>
    pattern ? [`grep ${flags} ${quoteWord(toExtendedRegex(pattern))}`] : [];
  const filters = [...patterns.flatMap(toFilter('-zE')), ...excluded.flatMap(toFilter('-zvE'))];
  return ['git ls-files -z', ...filters, `xargs -0 -r ${command}`].join(' | ');
}

/** Returns a command as people know it, without the list of files that `withFiles` gave it. */
export function withoutFiles(command: string): string {
  return command.replace(/^(! )?git ls-files -z .*\| xargs -0 -r | 2>&1 \| grep \.$/g, '');
}

async function readHooks(commit: CommitFiles): Promise<Table[]> {
  if (!commit.files.includes(preCommitFile)) return [];
  // A revision that is pinned to a commit has its version in a comment.
  const config = parseYaml((await commit.read(preCommitFile))?.replaceAll(/\S+ +# frozen: /g, ''));
  const runsOnCommit = ({ stages = config.default_stages ?? ['commit'] }: Table): boolean =>
    toTexts(stages).some((stage) => /^(pre-)?(commit|push)$/.test(stage));
  return toTables(config.repos)
    .filter(({ repo }) => repo !== 'meta')
    .flatMap(({ repo, rev, hooks }) =>
      toTables(hooks).map((hook) => ({ ...hook, repo, rev, config })),
    )
    .filter(runsOnCommit);
}

function toSteps(hook: Table): CiStep[] {
  const id = String(hook.id);
  const job = `pre-commit ${id}`;
  const isLocal = hook.repo === 'local';
  const [name, ofPython] = (!isLocal && Object.hasOwn(pythonHooks, id) && pythonHooks[id]) || [];
  const [other, ownFiles = ''] = (Object.hasOwn(otherHooks, id) && otherHooks[id]) || [];
  const isRunnable = /^(unsupported_?)?(system|script)?$|^(python|node)$/.test(
    String(hook.language),
  );
  const entry = toTexts(hook.entry)[0]?.replace(/\s+/g, ' ').trim();
  const ofEntry = String(hook.language).endsWith('script') ? `./${entry}` : entry;
  const program = isLocal ? entry && isRunnable && ofEntry : (ofPython ?? other);
  if (!program) return [];

  const usual = name === 'mypy' ? ['--ignore-missing-imports', '--scripts-are-modules'] : [];
  const args = toTexts(hook.args ?? usual).filter((arg) => !fixingOption.test(arg));
  const line = [program, ...args.map(quoteWord)].join(' ');
  const types = toTexts(hook.types_or ?? hook.types).flatMap(
    (type) => extensionsByType[type] ?? [],
  );
  const ofTypes = types.length > 0 ? `\\.(${types.join('|')})$` : name ? '\\.py$' : '';
  const { files, exclude } = hook.config as Table;
  const command =
    hook.pass_filenames === 'false'
      ? line
      : withFiles(
          line,
          [ofTypes, ...toTexts([files, hook.files ?? (isLocal ? '' : ownFiles)])],
          toTexts([exclude, hook.exclude]),
        );

  const version = /^v?(\d+\.\d[\w.]*)$/.exec(String(hook.rev))?.[1];
  const packages = [
    ...(name ? [version ? `${name}==${version}` : name] : []),
    ...(name || hook.language === 'python' ? toTexts(hook.additional_dependencies) : []),
  ];
  return createJob(preCommitFile, job, packages, command);
}

async function readActionSteps(commit: CommitFiles): Promise<CiStep[]> {
  const found: CiStep[] = [];
  for (const source of commit.files.filter((path) => /^\.github\/workflows\/.*ml$/.test(path))) {
    const text = await commit.read(source);
    if (!/(ruff|isort|golangci-lint)-action|psf\/black/.test(text ?? '')) continue;
    const jobs = toTables(Object.values(toTables(parseYaml(text).jobs)[0] ?? {}));
    for (const step of jobs.flatMap(({ steps }) => toTables(steps)))
      if (step['continue-on-error'] !== 'true') found.push(...toActionSteps(source, step));
  }
  return found;
}

function toActionSteps(source: string, step: Table): CiStep[] {
  const given = toTables(step.with)[0] ?? {};
  const { args, options, src = '.', version } = given;
  if (JSON.stringify(given).includes('${{')) return [];
  if (String(step.uses).startsWith('golangci/golangci-lint-action@')) {
    // It takes minutes to build, so it runs only where the machine has it. It includes `go vet`.
    const commands = [`golangci-lint run ${args ?? ''}`.trim(), 'go vet ./...'];
    return commands.flatMap((command) => createJob(source, 'golangci-lint', [], command));
  }
  const name = actions.find(([uses]) => uses.test(String(step.uses)))?.[1];
  if (!name) return [];
  const program =
    name === 'ruff'
      ? `ruff ${args ?? 'check'}`
      : `${name} ${options ?? (name === 'black' ? '--check' : '--check-only')}`;
  const pinned = /^\d[\d.]*$/.test(String(version)) ? `${name}==${version}` : name;
  return createJob(source, `${name} action`, [pinned], `${program} ${src}`);
}

function createJob(source: string, job: string, packages: string[], command: string): CiStep[] {
  const shared = { source, job, dir: '.', env: {} };
  const install = `python -m pip install ${packages.map(quoteWord).join(' ')}`;
  return [
    ...(packages.length > 0 ? [{ ...shared, kind: 'install' as const, command: install }] : []),
    { ...shared, kind: 'check', command },
  ];
}

/** Rewrites a Python pattern for grep. */
function toExtendedRegex(pattern: string): string {
  const compact = pattern.includes('(?x') ? pattern.replaceAll(/(?<!\\)#.*|\s+/g, '') : pattern;
  return compact
    .replace('(?x)', '')
    .replaceAll(/\(\?x?:/g, '(')
    .replaceAll('\\d', '[0-9]');
}

function quoteWord(text: string): string {
  if (/^[\w./=:@+,-]+$/.test(text)) return text;
  return text.includes("'") ? quote([text]) : `'${text}'`;
}

function parseYaml(text: string = ''): Table {
  const document = parseDocument(text, { schema: 'failsafe', merge: true });
  try {
    return (document.errors.length === 0 && toTables(document.toJS())[0]) || {};
  } catch {
    return {};
  }
}

function toTables(value: unknown): Table[] {
  return [value].flat().filter(isObject);
}

function toTexts(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
