import { findOnPath } from '../../programs.ts';
import { quoteShellWord } from '../../shell.ts';
import { InstallError } from '../ecosystem.ts';
import { dependencyCache } from '../installer.ts';
import { type Registry, settingsOf } from '../registry.ts';
import type { Site } from '../site.ts';
import type { Python } from './interpreter.ts';
import { installWithPip } from './pip.ts';
import type { Wanted } from './requirements.ts';

export const uvRegistry: Registry = {
  variables: /^UV_(\w*INDEX\w*|FIND_LINKS|NATIVE_TLS|SYSTEM_CERTS|INSECURE_HOST|HTTP_TIMEOUT)$/,
  files: ['.config/uv/uv.toml', '/etc/uv/uv.toml', '.netrc'],
};

/** Fills the site's `venv`. The tree's own packages are taken out again if another package pulled in their published release. */
export async function installPackages(
  site: Site,
  python: Python,
  wanted: Wanted,
  ownNames: string[],
): Promise<void> {
  const usesUv =
    (await findOnPath('uv')) !== undefined &&
    (!python.hasPip || /index/i.test(settingsOf(uvRegistry)));
  const install = (constraints: string[]): Promise<void> => {
    site.write('.', {
      'constraints.txt': constraints.join('\n'),
      'requirements.txt': wanted.requirements.join('\n'),
      'indexes.txt': wanted.indexes.join('\n'),
    });
    return usesUv ? installWithUv(site, ownNames) : installWithPip(site, python, ownNames);
  };
  try {
    await install([...wanted.constraints, ...wanted.pins]);
  } catch (error) {
    if (wanted.pins.length === 0 || !(error instanceof InstallError)) throw error;
    await install(wanted.constraints);
  }
}

async function installWithUv(site: Site, ownNames: string[]): Promise<void> {
  const cache = dependencyCache('downloads', 'uv');
  const env = { VIRTUAL_ENV: site.path('venv'), UV_LINK_MODE: 'copy' };
  const command =
    'uv pip install --no-build -r ../indexes.txt -r ../requirements.txt -c ../constraints.txt';
  await site.run(command, {
    cwd: 'venv',
    writable: [cache],
    registry: uvRegistry,
    env: { ...env, UV_CACHE_DIR: cache },
  });
  const uninstall =
    ownNames.length > 0 ? `uv pip uninstall ${ownNames.map(quoteShellWord).join(' ')} && ` : '';
  await site.run(`${uninstall}{ bin/python -m compileall -qq lib || true; }`, { cwd: 'venv', env });
}
