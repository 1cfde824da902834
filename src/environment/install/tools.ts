import { isOnPath } from '../programs.ts';

/** A package manager, and the command that installs it in `./bin`. */
export interface Tool {
  name: string;
  install: string;
}

/** What is fetched for a repository that pins no version. */
const defaultTools = [
  toNodeTool('pnpm', '10'),
  toNodeTool('yarn', '1'),
  toNodeTool('bun', '1'),
  ...['uv', 'poetry', 'pdm', 'pipenv'].map((name) => toPythonTool(name)),
];

/** Returns the package managers that a command runs and the machine lacks. */
export function findMissingTools(command: string): Tool[] {
  const isRun = (name: string): boolean =>
    new RegExp(`(^|[\\s;&|(])(?<! install [^\\n;&|]*)${name}x?(\\s|$)`).test(command);
  return defaultTools.filter(({ name }) => isRun(name) && !isOnPath(name));
}

export function toNodeTool(name: string, version: string): Tool {
  const install = 'npm install --global --prefix "$PWD" --ignore-scripts=false';
  if (name !== 'yarn' || version.startsWith('1'))
    return { name, install: `${install} ${name}@${version}` };
  // npm lacks some of Yarn's releases, for which a later patch will do.
  const tries = [version, `~${version}`].map((range) => `${install} @yarnpkg/cli-dist@${range}`);
  return { name, install: tries.join(' || ') };
}

export function toPythonTool(name: string, version?: string): Tool {
  const install = `python3 -m venv venv && venv/bin/pip install ${name}${version ? `==${version}` : ''}`;
  return { name, install: `${install} && mkdir bin && ln -s "$PWD"/venv/bin/${name}* bin` };
}
