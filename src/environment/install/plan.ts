import { posix } from 'node:path';
import type { CiStep } from '../ci.ts';
import { expandCommands } from '../scripts.ts';
import { cargo, go, goLibrary, gradle, maven } from './compiled.ts';
import type { Folder } from './folder.ts';
import { isInstallInput } from './manifests.ts';
import { node } from './node.ts';
import { allowUpdates, type Ecosystem, inFolder, listSources, type Project } from './project.ts';
import { python } from './python.ts';
import { findMissingTools } from './tools.ts';

const ecosystems = [node, python, go, cargo, maven, gradle];
const folderOption =
  /(?:\bcd|\bpushd|--(?:prefix|dir|cwd|project|directory)|\s-C)[ =]+(?:\.\/)?(?:'([^']+)'|"([^"]+)"|([^\s;&|)]+))|(?:--manifest-path|\s-f)[ =]+(\S+)\/(?:Cargo\.toml|pom\.xml)/g;
const plainProgram =
  /^(\W*$|(\w+=\S*\s+|! |xargs( -\S+)* )*(\[|(break|cat|cd|chmod|cmake|command -v|cp|ctest|diff|do|done|echo|exit|export|false|fi|find|for|g?cc|git|gofmt|grep|head|ln|ls|mkdir|mv|printf|pwd|rg|rm|sed|sleep|sort|tail|test|touch|tree|true|wc)\b))/;
const packageCommand =
  /\b((npm|pnpm|yarn|bun) (i|ci|install|add|remove|rm|uninstall|up|update|upgrade|view|info|show|search|outdated|create|init|dlx|dedupe)|npx (-y|--yes|create-\S+)|pip3? (install|download|index)|(uv|poetry|pdm|pipenv) (add|remove|sync|lock|install|update)|go (get|install|mod)|cargo (add|fetch|update|search|info|install)|dependency:\w+)\b/;
const installsOnlyPackages =
  /^((npm|pnpm|yarn|bun) (ci|i|install)|yarn$|(python[\d.]* -m |uv )?pip3? install(?!.*(?<! -e) ['"]?\.(\W|$))|uv sync|poetry install|go mod download|cargo fetch)[^;&|\n]*$/;

/** Whether a command asks a registry for packages. */
export function isPackageCommand(command: string): boolean {
  return packageCommand.test(command);
}

/** Returns the folders of the checkout in which a command works, or at which it points a tool. */
export function listFolders(command: string): string[] {
  const named = [...command.matchAll(folderOption)].map((match) =>
    posix.join(match.slice(1).find(Boolean) ?? '.').replace(/\/$/, ''),
  );
  const inside = named.filter((dir) => !/^(\/|\.\.(\/|$))|[$~]|^$/.test(dir));
  const startsElsewhere = inside.length > 0 && /^\W*(export [^;\n]*[;\n]\s*)*cd /.test(command);
  return [...new Set([...(startsElsewhere ? [] : ['.']), ...inside])];
}

/** Plans the projects that a command uses, going by its words and folders. If it names no tool, it may use any. */
export function planDetected(
  root: Folder,
  line: string,
  jobs: CiStep[][],
  granted: string[] = [],
): Project[] {
  const command = addScripts(root, line);
  const named = ecosystems.filter(({ words }) => words.test(command));
  const isPlain = line
    .replaceAll(/'[^']*'|"[^"]*"|\d?>&\d/g, '')
    .split(/[;&|\n(]+/)
    .every((part) => plainProgram.test(part.trim()));
  const isOptional = named.length === 0 && !isPlain;
  const used = isOptional
    ? ecosystems.filter((one) => one !== python || root.list(/\.py$/).length > 0)
    : named;
  return used
    .filter(({ grantedFolder = '' }) => !granted.includes(grantedFolder))
    .flatMap((ecosystem) => planEach(ecosystem, root, command, jobs))
    .map((project) => ({ ...project, isOptional }));
}

/** Plans the one project that stands for the setting `install`. It gets the usual tools and environments. */
export function planConfigured(root: Folder, commands: string[]): Project[] {
  const command = addScripts(root, commands.join('\n'));
  const all = ecosystems
    .filter((ecosystem) => ecosystem !== python || python.words.test(command))
    .flatMap((ecosystem) => planEach(ecosystem, root, command, []));
  const usual = all.filter((project) => project !== goLibrary);
  const builds = commands
    .flatMap((line) =>
      /\b(cd|export|source)\b|[(){};|]/.test(line) ? line : line.split(/\s*&&\s*/),
    )
    .filter((step) => !installsOnlyPackages.test(step));
  const hooks = usual.flatMap(
    ({ dir, rebuild }) => rebuild?.commands.map((line) => inFolder(dir, line)) ?? [],
  );
  const named = root
    .listInputs(/./)
    .filter(
      ([path]) =>
        (isInstallInput(path) && !path.endsWith('package.json')) || command.includes(path),
    );
  const project: Project = {
    id: 'the setting `install`',
    dir: '.',
    tools: [...usual.flatMap(({ tools = [] }) => tools), ...findMissingTools(command)],
    activate: usual.flatMap(({ activate }) => activate ?? []).join('\n'),
    prepare: usual.flatMap(({ prepare }) => prepare ?? []).join('\n'),
    commands,
    update: commands.map(allowUpdates),
    inputs: [...usual.flatMap(({ inputs }) => inputs), ...named],
    version: usual.flatMap(({ version }) => version ?? []).join('; '),
    usesOwnCode: true,
    rebuild: {
      commands: [...hooks, ...builds],
      readInputs: (top) =>
        builds.length > 0 ? listSources(top) : usual.map(({ rebuild }) => rebuild?.readInputs(top)),
    },
  };
  return all.includes(goLibrary) ? [goLibrary, project] : [project];
}

function planEach(
  ecosystem: Ecosystem,
  root: Folder,
  command: string,
  jobs: CiStep[][],
): Project[] {
  const roots = listFolders(command).flatMap((dir) => ecosystem.findRoots(root.open(dir)));
  const dirs = new Set(roots.map(({ dir }) => dir));
  return [...dirs].flatMap((dir) => ecosystem.plan(root.open(dir), command, jobs));
}

/** Returns the command with the root's package scripts and make targets that it calls, to any depth. */
export function addScripts(root: Folder, command: string): string {
  const makefile = ['GNUmakefile', 'makefile', 'Makefile'].map(root.read, root).join('\n');
  const named = makefile.replaceAll(/\$[({](\w+)[)}]/g, (_, name: string) => name.toLowerCase());
  return `${expandCommands([command], root.read('package.json'), named).join('\n')}\n`;
}
