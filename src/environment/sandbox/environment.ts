import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { getHomeFolder } from '../../core/paths.ts';
import { userHome } from './paths.ts';
import type { Confinement } from './sandbox.ts';
import { findToolchains } from './toolchains.ts';

/** Only variables known to hold no secret are passed on. */
const harmless =
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|LD_LIBRARY_PATH|DEVELOPER_DIR|SDKROOT)$/;
const versionChoices = /^(RUSTUP_TOOLCHAIN|(PYENV|RBENV|ASDF_\w+|MISE_\w+)_VERSION)$/;

const unattended = {
  CI: 'true',
  TERM: 'dumb',
  NO_COLOR: '1',
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONUNBUFFERED: '1',
  RUSTUP_AUTO_INSTALL: '0',
  npm_config_update_notifier: 'false',
};

/** The least that a command needs: its folder, a private HOME and TMPDIR under `scratch`, the toolchains, and no network. */
export function baseConfinement(cwd: string, scratch: string, repo?: string): Confinement {
  const toolchains = findToolchains(repo ? [getHomeFolder(), repo] : [getHomeFolder()]);
  const folders = { HOME: join(scratch, 'home'), TMPDIR: join(scratch, 'tmp') };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
  copyDefaultVersions(folders.HOME);
  return {
    cwd,
    env: {
      ...unattended,
      ...variablesMatching(harmless),
      ...variablesMatching(versionChoices),
      ...toolchains.env,
      ...folders,
    },
    writable: [cwd, scratch],
    readable: toolchains.readable,
    hidden: toolchains.hidden,
    attachments: [],
    network: { ports: [] },
  };
}

/** The shims of asdf and mise look under HOME for the user's default versions. Of mise's settings, only those are taken. */
function copyDefaultVersions(home: string): void {
  const read = (name: string): string =>
    existsSync(join(userHome(), name)) ? readFileSync(join(userHome(), name), 'utf8') : '';
  const miseTools =
    /^\[tools\]([^]*?)(^\[|$(?![^]))/m.exec(read('.config/mise/config.toml'))?.[1] ?? '';
  const ofMise = [...miseTools.matchAll(/^(\w+) *= *"(.+?)"/gm)].map(
    ([, tool, version]) => `${tool} ${version}`,
  );
  const versions = [read('.tool-versions'), ...ofMise].join('\n').trim();
  // Only in a new HOME: a command may have left a symlink in a used one.
  const isNew = lstatSync(home).isDirectory() && readdirSync(home).length === 0;
  if (versions && isNew) writeFileSync(join(home, '.tool-versions'), `${versions}\n`);
}

/** Those of troupe's own variables whose names match. */
export function variablesMatching(pattern: RegExp): Record<string, string> {
  const entries = Object.entries(process.env);
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value && pattern.test(name) ? [[name, value]] : [])),
  );
}
