import { quoteShellWord } from '../../shell.ts';
import type { Installer } from '../installer.ts';
import type { Python } from './interpreter.ts';
import { installPackages } from './packages.ts';
import { borrowedFolder } from './pip.ts';
import type { Distribution } from './project.ts';
import type { Wanted } from './requirements.ts';

/** Read at each start of the environment's Python. It puts the worktree on the path, as an editable install would. */
const worktreePth =
  'import os, sys; sys.path.extend(filter(None, os.environ.get("TROUPE_PYTHON_PATH", "").split(":")))\n';

/** An environment with nothing installed, which sees the machine's packages after the worktree. */
export function borrowMachinePackages(installer: Installer, python: Python): Promise<string> {
  return installer.once({ kind: 'python', inputs: python }, async (site) => {
    await site.run(createEnvironment(python), { cwd: 'venv' });
    const machine = python.sitePackages
      .map((folder) => `import site; site.addsitedir(${JSON.stringify(folder)})\n`)
      .join('');
    site.write('venv', {
      ...startupFiles(python, worktreePth + machine),
      'bin/pytest': python.pytestMajor === null ? undefined : moduleLauncher('pytest'),
    });
  });
}

export function installEnvironment(
  installer: Installer,
  python: Python,
  wanted: Wanted,
  own: Distribution[],
): Promise<string> {
  const ownNames = own.map(({ name }) => name);
  const inputs = [python.executable, python.version, wanted, ownNames];
  return installer.once(
    { kind: 'python', inputs, notice: 'Installing Python packages' },
    async (site) => {
      await site.run(createEnvironment(python), { cwd: 'venv' });
      site.write(
        'venv',
        startupFiles(python, `${worktreePth}${site.path('venv', borrowedFolder)}\n`),
      );
      await installPackages(site, python, wanted, ownNames);
    },
  );
}

function createEnvironment({ executable }: Python): string {
  return `${quoteShellWord(executable)} -m venv --without-pip .`;
}

/** The empty `sitecustomize` keeps one in the worktree from running before every program. */
function startupFiles({ version }: Python, pth: string): Record<string, string> {
  const folder = `lib/python${version}/site-packages`;
  const pip = moduleLauncher('pip');
  return {
    [`${folder}/troupe.pth`]: pth,
    [`${folder}/sitecustomize.py`]: '',
    'bin/pip': pip,
    'bin/pip3': pip,
  };
}

/** What installing the project would add besides its code: its version and entry points, and its commands. */
export function describeDistributions(
  installer: Installer,
  distributions: Distribution[],
): Promise<string> {
  return installer.once({ kind: 'python-project', inputs: distributions }, async (site) => {
    for (const { name, version, entryPoints } of distributions) {
      const groups = Object.entries(entryPoints).map(([group, entries]) =>
        [`[${group}]`, ...entries].join('\n'),
      );
      site.write(`${name.replaceAll('-', '_')}-0.dist-info`, {
        METADATA: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
        'entry_points.txt': groups.join('\n'),
      });
      for (const entry of entryPoints.console_scripts ?? []) {
        const [, command, target] = /^(\w[\w.-]*)\s*=\s*([\w.]+:[\w.]+)/.exec(entry) ?? [];
        if (command && target) site.write('bin', { [command]: launcher(target) });
      }
    }
  });
}

function moduleLauncher(module: string): string {
  return `#!/usr/bin/env python3\nimport runpy\nrunpy.run_module("${module}", run_name="__main__")\n`;
}

function launcher(target: string): string {
  const [module, callable] = target.split(':');
  return `#!/usr/bin/env python3\nimport importlib, sys\nsys.exit(importlib.import_module("${module}").${callable}())\n`;
}
