import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { troupeHome } from '../../paths.ts';
import type { Confinement } from './sandbox.ts';
import { findToolchains } from './toolchains.ts';

/** Only variables known to hold no secret are passed on. */
const HARMLESS = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|LD_LIBRARY_PATH|DEVELOPER_DIR|SDKROOT|RUSTUP_TOOLCHAIN|(PYENV|RBENV|ASDF_\w+|MISE_\w+)_VERSION)$/;

const UNATTENDED = {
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
  const toolchains = findToolchains(repo ? [troupeHome(), repo] : [troupeHome()]);
  const folders = { HOME: join(scratch, 'home'), TMPDIR: join(scratch, 'tmp') };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
  return {
    cwd,
    env: { ...UNATTENDED, ...variablesMatching(HARMLESS), ...toolchains.env, ...folders },
    writable: [cwd, scratch],
    readable: toolchains.readable,
    hidden: toolchains.hidden,
    attachments: [],
    network: { ports: [] },
  };
}

/** Those of troupe's own variables whose names match. */
export function variablesMatching(pattern: RegExp): Record<string, string> {
  return Object.fromEntries(Object.entries(process.env).flatMap(([name, value]) => (value && pattern.test(name) ? [[name, value]] : [])));
}
