import { posix } from 'node:path';
import { isObject } from '../../core/json.ts';
import { type CiStep, type CommitFiles, groupByJob, readCiSteps } from '../../environment/ci.ts';
import { classifyCommand } from '../../environment/ci/classify.ts';
import { listUnknownHooks, preCommitFile, withFiles } from '../../environment/ci/linters.ts';
import { findScriptRunner, parsePackageJson } from '../../environment/package-json.ts';
import { expandCommands } from '../../environment/scripts.ts';
import { splitCommands, quote } from '../../environment/shell-words.ts';
import { readPackageJson } from '../runners/detect/tree.ts';

/** A linter, a type checker or a check of formatting that the repository declares. */
export interface RepositoryCheck {
  /** One line of shell, run from the root. */
  command: string;
  /** The file that declares it. */
  source: string;
  /** The builds that its CI job runs first. */
  builds?: string[];
  /** The package's `test` script runs it, and fails if it does. */
  isInTestScript?: true;
}

export interface RepositoryChecks {
  checks: RepositoryCheck[];
  /** Commands that format the repository's files, run from the root. */
  formatters: Formatter[];
  /** What was found but has no command here, each as a phrase. */
  unsupported: string[];
}

export interface Formatter {
  command: string;
  /** The files that it formats. */
  files: RegExp;
}

/** What detection reads of a repository. */
interface Project extends CommitFiles {
  scripts: Record<string, unknown>;
  manifest: Record<string, unknown>;
  /** `npm run`, or the same for the repository's package manager. */
  runScript: string;
  makefile: string;
  /** The commands that a line leads to through scripts and make targets, itself included. */
  expand(line: string): string[];
}

const maxChecks = 12;
const checkScript =
  /^((check|test|ci)[:-])?(lint|eslint|typecheck|type-check|types|tsc)(:(?!.*(fix|watch|staged|write|init|update|commit))[\w:-]+)?$|^check([:-](format(ting)?|fmt|prettier|style))?$|^(format|fmt|prettier|style)[:-](check|verify|ci)$/;
/** A script that a tool runs by itself, or that does more than look. */
const hookScript = /^(pre|post)(?!ttier)|^(test|version|build)$|fix|watch|staged/;
const nestedManifest =
  /^(?!(.*\/)?(\.|(docs?|website|examples?|demos?|tests?|fixtures|templates?|vendor|node_modules)\/))([^/]+\/){1,2}package\.json$/;
const checkTarget =
  /^(vet|mypy|type-check|(fmt|format)-?check|check-(fmt|format|types))(?= *:(?!=))/gm;
const formatScripts = [
  'format',
  'fmt',
  'format:write',
  'format:fix',
  'prettier:write',
  'prettier:fix',
];
const ciSettingsFile = /^\.(github\/workflows\/|circleci\/|gitlab-ci\.|travis\.|pre-commit-)/;
const hookFile = /^\.(husky|githooks|hooks)\/pre-(commit|push)$/;
const callsScript = /^(npm|pnpm|yarn|bun|make|run-[sp]|npm-run-all|turbo|concurrently)\b/;
const scriptCall = /^(?:npm run|(?:pnpm|yarn)(?: run)?) ([\w:-]+)$/;
const launcher = /^((npx|uvx|(pnpm|yarn) exec|(uv|poetry|pdm) run|python[\d.]* -m)( -\S+)* )+/;
const checkingOption = / (--check(-only)?|--diff|--list-different)(?= |$)/g;
const onlyChecks = / (--check|--list-different|--diff)\b|\bprettier\b.* -[cl]\b/;
/** These change no result, and would make a repeated check look like a new one. */
const idleVariable = /COLOR|^PYTHON(DONTWRITEBYTECODE|UNBUFFERED)$/;
const anyFile = /./;
const pythonFile = /\.pyi?$/;

/** Finds a commit's checks and formatters in its CI, its scripts, pre-commit's settings and its git hooks. */
export async function detectChecks(commit: CommitFiles): Promise<RepositoryChecks> {
  const project = await readProject(commit);
  const steps = await readCiSteps(commit);
  const hooks = await readGitHooks(project);
  const isOfWorkflow = ({ source }: RepositoryCheck): boolean => source.startsWith('.github/');
  const ofSteps = groupByJob(steps).flatMap(listJobChecks);
  const candidates = [
    ...ofSteps.filter(isOfWorkflow),
    ...(await findGoChecks(project)),
    ...listScriptChecks(project),
    ...(await listNestedChecks(project)),
    ...ofSteps.filter((check) => !isOfWorkflow(check)),
    ...hooks.checks,
    ...(await listMavenChecks(project, ofSteps)),
  ];
  const all = dropRepeats(project, candidates);
  const unknownHooks = await listUnknownHooks(commit);
  return {
    checks: all
      .slice(0, maxChecks)
      .map((check) =>
        isInTestScript(project, check) ? { ...check, isInTestScript: true } : check,
      ),
    formatters: await findFormatters(project, all),
    unsupported: [
      ...all.slice(maxChecks).map(({ command, source }) => `\`${command}\` of ${source}`),
      ...hooks.unsupported,
      ...(unknownHooks.length > 0 ? [`${unknownHooks.join(', ')} of ${preCommitFile}`] : []),
    ],
  };
}

async function readProject(commit: CommitFiles): Promise<Project> {
  const { files } = commit;
  const manifest = await readPackageJson(commit, '.');
  const makefile = (await commit.read('Makefile')) ?? '';
  const manager = findScriptRunner(manifest, (file) => files.includes(file));
  return {
    ...commit,
    manifest,
    makefile,
    scripts: isObject(manifest.scripts) ? manifest.scripts : {},
    runScript: `${manager} run`,
    expand: (line) =>
      expandCommands([line], JSON.stringify(manifest), makefile)
        .flatMap(splitCommands)
        .map((words) => words.join(' ').replace(/^@/, '')),
  };
}

function listJobChecks(steps: CiStep[]): RepositoryCheck[] {
  return steps.flatMap((step, index) => {
    if (step.kind !== 'check') return [];
    const builds = steps.slice(0, index).filter(({ kind }) => kind === 'build');
    const check = { command: toCommandLine(step), source: step.source };
    return builds.length > 0 ? { ...check, builds: builds.map(toCommandLine) } : check;
  });
}

function toCommandLine({ command, dir, env }: CiStep): string {
  const variables = Object.entries(env)
    .filter(([name]) => !idleVariable.test(name))
    .map(([name, value]) => `${name}=${quote(value)} `);
  return `${dir === '.' ? '' : `cd ${quote(dir)} && `}${variables.join('')}${command}`;
}

/** CI often wraps these in shell of its own, as it must for gofmt, which exits with 0 whatever it finds. */
async function findGoChecks({ files, read }: Project): Promise<RepositoryCheck[]> {
  if (!files.includes('go.mod')) return [];
  const checks: RepositoryCheck[] = [];
  for (const source of files.filter((path) => ciSettingsFile.test(path))) {
    const text = (await read(source)) ?? '';
    if (
      /^[^#\n]*\bgo[ -]?fmt\b/m.test(text) &&
      !checks.some(({ command }) => command.includes('gofmt'))
    ) {
      const list = withFiles(
        `gofmt${/^[^#\n]*\bgofmt\b.* -s\b/m.test(text) ? ' -s' : ''} -l`,
        ['\\.go$'],
        ['(^|/)(vendor|testdata)/'],
      );
      checks.push({ command: `! ${list} 2>&1 | grep .`, source });
    }
    if (/^[^#\n]*\bgo[ -]vet\b/m.test(text)) checks.push({ command: 'go vet ./...', source });
  }
  return checks;
}

/** The suite's run skips these plugins, since they would reject its canary tests. */
async function listMavenChecks(
  { read }: Project,
  known: RepositoryCheck[],
): Promise<RepositoryCheck[]> {
  const pom = (await read('pom.xml')) ?? '';
  return ['checkstyle', 'spotless']
    .filter((name) => new RegExp(`>(maven-${name}|${name}-maven)-plugin<`).test(pom))
    .filter((name) => !known.some(({ command }) => command.includes(`${name}:check`)))
    .map((name) => ({ command: `mvn -B -q ${name}:check`, source: 'pom.xml' }));
}

function listScriptChecks({ scripts, runScript, makefile }: Project): RepositoryCheck[] {
  const onlyRunsChecks = (name: string): boolean =>
    !hookScript.test(name) &&
    splitCommands(String(scripts[name]) || ':').every(
      (words) => classifyCommand(words.join(' ')) === 'check',
    );
  const names = Object.keys(scripts).filter(
    (name) => checkScript.test(name) || onlyRunsChecks(name),
  );
  const commands = names
    .sort((a, b) => a.length - b.length)
    .map((name) => `${runScript} ${quote(name)}`);
  // Where the build is the compiler alone, it is the type check too.
  const compiler = /^tsc( [\w./= -]+)?$/.exec(String(scripts.build))?.[0];
  const checksTypes = names.some((name) => /\btsc\b/.test(String(scripts[name])));
  if (compiler && !checksTypes) commands.push(`npx --no-install ${compiler}`);
  return [
    ...commands.map((command) => ({ command, source: 'package.json' })),
    ...(makefile.match(checkTarget) ?? []).map((name) => ({
      command: `make ${name}`,
      source: 'Makefile',
    })),
  ];
}

/** The scripts of the packages below the root, where the root has none that could stand for them. */
async function listNestedChecks(project: Project): Promise<RepositoryCheck[]> {
  if (listScriptChecks(project).length > 0) return [];
  const checks: RepositoryCheck[] = [];
  for (const source of project.files.filter((path) => nestedManifest.test(path))) {
    const dir = posix.dirname(source);
    const { scripts } = await readPackageJson(project, dir);
    if (!isObject(scripts)) continue;
    for (const { command } of listScriptChecks({ ...project, scripts, makefile: '' }))
      checks.push({ command: `cd ${quote(dir)} && ${command}`, source });
  }
  return checks;
}

/** The checks in the hooks that the repository tracks, and the commands there that are not known as such. */
async function readGitHooks(project: Project): Promise<Omit<RepositoryChecks, 'formatters'>> {
  const { files, manifest, read } = project;
  const scripts: [source: string, text: string][] = [];
  for (const source of files.filter((path) => hookFile.test(path)))
    scripts.push([source, (await read(source)) ?? '']);
  for (const source of files.filter((path) => /^\.?lefthook\.ya?ml$/.test(path))) {
    const lines = ((await read(source)) ?? '').matchAll(/^[\s-]*run: *["']?(.*?)["']?$/gm);
    scripts.push([source, [...lines].map(([, line]) => line).join('\n')]);
  }
  const husky = isObject(manifest.husky) ? manifest.husky.hooks : undefined;
  for (const table of [manifest['simple-git-hooks'], husky].filter(isObject))
    scripts.push(['package.json', [table['pre-commit'], table['pre-push']].join('\n')]);

  const checks: RepositoryCheck[] = [];
  const unsupported: string[] = [];
  for (const [source, text] of scripts) {
    const lines = splitCommands(text).map((words) => words.join(' ').replace(/ \|\| exit.*/, ''));
    const unknown: string[] = [];
    for (const line of lines.filter((each) => !/^(\.|set|echo|exit|export|source) /.test(each))) {
      const staged = line.includes('lint-staged') ? await readLintStaged(project) : [];
      const kind = /\{\w+\}|\$/.test(line) ? undefined : classifyCommand(line, 'check');
      if (staged.length > 0) checks.push(...staged.map((command) => ({ command, source })));
      else if (kind === 'check') checks.push({ command: line, source });
      else if (kind === undefined) unknown.push(line);
    }
    if (unknown.length > 0) unsupported.push(`\`${unknown[0]}\` of ${source}`);
  }
  return { checks, unsupported };
}

/** lint-staged's commands, for all the tracked files, in the form that changes nothing. */
async function readLintStaged({ manifest, files, read }: Project): Promise<string[]> {
  const file = files.find((path) => /^\.lintstagedrc(\.json)?$/.test(path));
  const table = file ? parsePackageJson(await read(file)) : manifest['lint-staged'];
  const { default: picomatch } = await import('picomatch');
  return Object.entries(isObject(table) ? table : {}).flatMap(([glob, commands]) => {
    const matches = picomatch(glob, { basename: !glob.includes('/'), dot: true });
    const endings = files.filter((path) => matches(path)).map((path) => /\.(\w+)$/.exec(path)?.[1]);
    const folder = /^[\w/-]+\//.exec(glob)?.[0] ?? '';
    const pattern = `^${folder}.*\\.(${[...new Set(endings)].filter(Boolean).sort().join('|')})$`;
    return [commands]
      .flat()
      .map((line) =>
        String(line)
          .replace(/ --fix\b/, '')
          .replace(/ --write\b/, /\bbiome\b/.test(String(line)) ? '' : ' --check'),
      )
      .filter((line) => endings.some(Boolean) && classifyCommand(line) === 'check')
      .map((line) =>
        withFiles(callsScript.test(line) ? line : `npx --no-install ${line}`, [pattern]),
      );
  });
}

/** Leaves out a check that runs the tests, and one that does only what an earlier check does. */
function dropRepeats(project: Project, candidates: RepositoryCheck[]): RepositoryCheck[] {
  const seen = new Set<string>();
  return candidates.filter(({ command }) => {
    const lines = project.expand(command);
    const leaves = lines.filter((line) => !callsScript.test(line));
    if (leaves.some((line) => classifyCommand(line) === 'test' || / --watch\b/.test(line)))
      return false;
    const isElsewhere = command.startsWith('cd ') || leaves.length === 0;
    const keys = isElsewhere ? [command] : leaves.map((line) => line.replace(launcher, ''));
    const isNew = keys.some((key) => !seen.has(key));
    for (const key of keys) seen.add(key);
    return isNew;
  });
}

/** Whether the check is a script that `test` calls or repeats, in a plain chain of `&&`. */
function isInTestScript({ scripts }: Project, { command, builds }: RepositoryCheck): boolean {
  const name = scriptCall.exec(command)?.[1];
  const parts = String(scripts.test).split(' && ');
  if (!name || builds || parts.some((part) => /[;|&#\n]|^(cd|exit|exec) /.test(part))) return false;
  return parts.some((part) => scriptCall.exec(part)?.[1] === name || part === scripts[name]);
}

/** The repository's own script or target for formatting, or else its checks of formatting made to write. */
async function findFormatters(project: Project, checks: RepositoryCheck[]): Promise<Formatter[]> {
  const { files, scripts, runScript, makefile, manifest } = project;
  const writes = (command: string): boolean =>
    !project.expand(command).some((line) => onlyChecks.test(line));
  const own = [
    ...formatScripts.filter((name) => name in scripts).map((name) => `${runScript} ${name}`),
    ...(makefile.match(/^(format|fmt)(?= *:(?!=))/gm) ?? []).map((name) => `make ${name}`),
  ].find(writes);
  // Prettier takes seconds on a whole repository, so it is given the files itself.
  const script = String(scripts[own?.split(' ').at(-1) ?? '']);
  const found: Formatter[] = [];
  if (/^prettier [^;&|]*$/.test(script)) found.push(...toFormatter(files, script));
  else if (own) found.push({ command: own, files: anyFile });

  const covers = (tool: string): boolean =>
    own !== undefined && project.expand(own).some((line) => line.includes(tool));
  for (const { command } of checks) {
    const applying = command.replace(' spotless:check', ' spotless:apply');
    if (applying !== command && !covers('spotless'))
      found.push({ command: `(${command}) || (${applying})`, files: /\.(java|kt|groovy|scala)$/ });
    const [prefix = ''] = /^cd \S+ && /.exec(command) ?? [];
    for (const line of prefix ? [command] : project.expand(command)) {
      const tool = /\b(prettier|black|isort|ruff format|cargo fmt)\b/.exec(line)?.[0];
      if (tool && !covers(tool) && !writes(line)) found.push(...toFormatter(files, line, command));
    }
  }

  const lacks = (tool: string): boolean =>
    !covers(tool) && !found.some(({ command }) => command.includes(tool));
  const hasPrettier =
    'prettier' in manifest || files.some((path) => /^(\.prettierrc|prettier\.config\.)/.test(path));
  if (hasPrettier && !own && lacks('prettier'))
    found.push(...toFormatter(files, 'prettier --write .'));
  if (!own && files.some((path) => /^biome\.jsonc?$/.test(path))) {
    const command = 'npx --no-install biome format --write --no-errors-on-unmatched "$@"';
    found.push({ command, files: /\.([cm]?[jt]sx?|jsonc?|css)$/ });
  }
  if (files.includes('go.mod') && lacks('gofmt'))
    found.push({ command: 'gofmt -s -w "$@"', files: /^(?!(.*\/)?(vendor|testdata)\/).*\.go$/ });
  if (files.includes('Cargo.toml') && lacks('cargo fmt'))
    found.push({ command: 'cargo fmt --all', files: /\.rs$/ });
  return found;
}

/** Turns a formatter's command into one that writes. `"$@"` stands for the changed files. */
function toFormatter(paths: string[], line: string, check = line): Formatter[] {
  if (/^(npm|pnpm|yarn|bun)( run)? \S+$|^make\b/.test(line)) return [];
  const writing = line.replaceAll(checkingOption, '');
  if (!/\bprettier\b/.test(line)) {
    const files = line.includes('cargo') ? /\.rs$/ : pythonFile;
    // What is installed depends on the check that a command holds.
    return [{ command: `(${check}) || (${writing})`, files }];
  }
  const command = writing
    .replace(/ (--write|-w|-c|-l)(?= |$)/g, '')
    .replace(/\bprettier\b(?![-.])/, 'prettier --write --ignore-unknown');
  if (command.startsWith('cd ')) return [{ command, files: anyFile }];
  const [last = ''] = /(?<= --ignore-unknown)( \w[\w/-]*)+$/.exec(command) ?? [];
  const folders = last
    .split(' ')
    .slice(1)
    .map((word) => word.replace(/\/?$/, '/'));
  const isFolder = (folder: string): boolean => paths.some((path) => path.startsWith(folder));
  return last && folders.every(isFolder)
    ? [
        {
          command: `${command.slice(0, -last.length)} "$@"`,
          files: RegExp(`^(${folders.join('|')})`),
        },
      ]
    : [{ command: command.replace(/ \.(?= |$)/, ' "$@"'), files: anyFile }];
}
