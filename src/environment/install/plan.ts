import { posix } from 'node:path';
import { getTable, parseTable } from '../../core/tables.ts';
import { cargo, go, gradle, maven } from './compiled.ts';
import { type Files, isInstallInput } from './manifests.ts';
import { node } from './node.ts';
import {
  allowUpdates,
  type Ecosystem,
  inFolder,
  listInputs,
  type PlanContext,
  type Project,
  type Tool,
} from './project.ts';
import { python } from './python.ts';

/** A project that a command uses. Its plan depends on the files, which an agent may change. */
export interface Need {
  plan(context: Omit<PlanContext, 'command'>): Project[];
  /** The command names the project's tools, so it cannot do without them. */
  isCertain: boolean;
}

const ecosystems = [node, python, go, cargo, maven, gradle];
const folderOption =
  /(?:\bcd|\bpushd|--(?:prefix|dir|cwd|project|directory)|\s-C)[ =]+(?:\.\/)?(?:'([^']+)'|"([^"]+)"|([^\s;&|)]+))|(?:--manifest-path|\s-f)[ =]+(\S+)\/(?:Cargo\.toml|pom\.xml)/g;
const plainProgram =
  /^(\W*$|(\w+=\S*\s+)*(\[|(break|cat|cd|chmod|cmake|command -v|cp|ctest|diff|do|done|echo|exit|export|false|fi|find|for|g?cc|git|grep|head|ln|ls|mkdir|mv|printf|pwd|rg|rm|sed|sleep|sort|tail|test|touch|tree|true|wc)\b))/;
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

/** Finds the projects that a command uses, going by its words and folders. If it names no tool, it may use any. */
export function findNeeds(files: Files, line: string, grantedFiles: string[]): Need[] {
  const command = addScripts(files, line);
  const named = ecosystems.filter(({ words }) => words.test(command));
  const isCertain = named.length > 0;
  const isPlain = line
    .replaceAll(/'[^']*'|"[^"]*"|\d?>&\d/g, '')
    .split(/[;&|\n(]+/)
    .every((part) => plainProgram.test(part.trim()));
  const others = ecosystems.filter(
    (ecosystem) => ecosystem !== python || files.paths.some((path) => path.endsWith('.py')),
  );
  return (isCertain || isPlain ? named : others)
    .filter(({ grantedFolder = '' }) => !grantedFiles.includes(grantedFolder))
    .flatMap((ecosystem) =>
      findFolders(ecosystem, files, command).map((dir): Need => ({
        isCertain,
        plan: (context) => ecosystem.plan(dir, { ...context, command }),
      })),
    );
}

/** Returns the one project that stands for the setting `install`. It gets the usual tools and environments. */
export function toConfiguredNeed(commands: string[]): Need {
  const plan: Need['plan'] = (context) => {
    const { files, isUpdate } = context;
    const command = addScripts(files, commands.join('\n'));
    const used = ecosystems.filter(
      (ecosystem) => ecosystem !== python || python.words.test(command),
    );
    const all = used.flatMap((ecosystem) =>
      findFolders(ecosystem, files, command).flatMap((dir) =>
        ecosystem.plan(dir, { ...context, jobs: [], command }),
      ),
    );
    const usual = all.filter(isInRepository);
    const steps = commands.flatMap((line) =>
      /\b(cd|export|source)\b|[(){};|]/.test(line) ? [line] : line.split(/\s*&&\s*/),
    );
    const builds = steps.filter((step) => !installsOnlyPackages.test(step));
    const isNamed = (path: string): boolean =>
      (isInstallInput(path) && !path.endsWith('package.json')) || command.includes(path);
    const project: Project = {
      id: 'the setting `install`',
      dir: '.',
      tools: [...usual.flatMap(({ tools }) => tools), ...findTools(command)],
      activate: usual.flatMap(({ activate }) => activate ?? []).join('\n'),
      prepare: usual.flatMap(({ prepare }) => prepare ?? []).join('\n'),
      commands: isUpdate ? commands.map(allowUpdates) : commands,
      inputs: [
        ...usual.flatMap(({ inputs }) => inputs),
        ...listInputs(files, '.', /./).filter(([path]) => isNamed(path)),
      ],
      version: usual.flatMap(({ version }) => version ?? []).join('; '),
      usesOwnCode: true,
      rebuild: {
        commands: [
          ...usual.flatMap(
            ({ dir, rebuild }) => rebuild?.commands.map((line) => inFolder(dir, line)) ?? [],
          ),
          ...builds,
        ],
        inputs:
          builds.length > 0
            ? listInputs(files, '.', /(?<!\.md)$/)
            : usual.map(({ rebuild }) => rebuild?.inputs),
      },
    };
    return [...all.filter((shared) => !isInRepository(shared)), project];
  };
  return { isCertain: true, plan };
}

/** Narrows a need to the tools of a check, which the setting `install` seldom covers. */
export function keepCheckTools({ plan }: Need): Need {
  return {
    isCertain: false,
    plan: (context) => plan(context).filter(({ isForCheck }) => isForCheck),
  };
}

/** Whether a project is the repository's, rather than a part of the toolchain. */
export function isInRepository({ inputs, fetchesItself }: Project): boolean {
  return inputs.length > 0 || !fetchesItself;
}

export function findTools(command: string): Tool[] {
  return ecosystems.flatMap((ecosystem) => ecosystem.findTools?.(`${command}\n`) ?? []);
}

function findFolders(ecosystem: Ecosystem, files: Files, command: string): string[] {
  return [...new Set(listFolders(command).flatMap((dir) => ecosystem.findProjects(files, dir)))];
}

/** Returns the command with the root's package scripts and make targets that it calls, to any depth. */
function addScripts(files: Files, command: string): string {
  const makefile = ['GNUmakefile', 'makefile', 'Makefile']
    .map(files.read)
    .join('\n')
    .replaceAll(/\$[({](\w+)[)}]/g, (_, name: string) => name.toLowerCase());
  const targets = [...makefile.matchAll(/^([\w-]+) *:(?!=)(.*)((?:\n+\t.*)*)/gm)].map(
    ([, name, needs, recipe]) => [name, `make ${needs}\n${recipe}`],
  );
  const scripts = Object.entries(
    getTable(parseTable(files.read('package.json'), JSON.parse), 'scripts'),
  );
  const lines = new Set([command]);
  // A set's loop continues into what is added to it.
  for (const line of lines) {
    const words = line.split(/[\s"';&|()@]+/);
    const callable = [
      ...(words.includes('make') ? targets : []),
      ...(/\b(npm|pnpm|yarn|bun|run-[sp])\b/.test(line) ? scripts : []),
    ];
    for (const [name, text] of callable)
      if (words.includes(String(name).replace(/^(pre|post)(?=test)/, ''))) lines.add(String(text));
  }
  return `${[...lines].join('\n')}\n`;
}
