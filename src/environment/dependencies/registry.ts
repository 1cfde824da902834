import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { getUserHome } from '../sandbox/host.ts';
import { pickVariables, type SandboxPolicy } from '../sandbox/sandbox.ts';

/** Where a package manager finds the user's registry settings. */
export interface Registry {
  variables: RegExp;
  /** Absolute, or relative to the home folder. */
  files: string[];
}

const networkVariables =
  /^((https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|(CURL|REQUESTS)_CA_BUNDLE|NODE_EXTRA_CA_CERTS|GIT_SSL_CAINFO)$/i;
const fileSetting =
  /(?:cafile|cainfo|cert|certfile|keyfile|find-links|caFilePath)"?\s*[=:]\s*"?(\/[^"\r\n]*[^"\s])/gi;

/** Adds the host's network, and the user's registry settings with the certificates and variables that they name. */
export function withRegistry(policy: SandboxPolicy, registry: Registry): SandboxPolicy {
  const variables = {
    ...pickVariables(networkVariables),
    ...pickVariables(registry.variables),
  };
  const settings = settingsOf(registry);
  const names = [...settings.matchAll(/\$\{(\w+)/g)].map((match) => match[1]);
  const namedVariables = pickVariables(new RegExp(`^(${names.join('|')})$`));
  const namedFiles = [...settings.matchAll(fileSetting)].flatMap((match) => match[1] ?? []);
  const pathsInVariables = Object.values(variables).filter((value) => isAbsolute(value));

  for (const file of registry.files.filter(
    (file) => !isAbsolute(file) && existsSync(inHome(file)),
  )) {
    const link = join(policy.env.HOME ?? '', file);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(inHome(file), link);
  }
  return {
    ...policy,
    env: { ...policy.env, ...namedVariables, ...variables, GIT_ALLOW_PROTOCOL: 'none' },
    readable: [
      ...policy.readable,
      ...registry.files.map(inHome),
      ...namedFiles,
      ...pathsInVariables,
    ],
    network: 'host',
  };
}

/** The text of all the user's settings, with each variable as a `NAME=value` line. */
export function settingsOf({ files, variables }: Registry): string {
  const texts = files
    .map(inHome)
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, 'utf8'));
  return [
    ...Object.entries(pickVariables(variables)).map((entry) => entry.join('=')),
    ...texts,
  ].join('\n');
}

function inHome(file: string): string {
  if (isAbsolute(file)) return file;
  const [folder = '', ...rest] = file.split('/');
  const moved = { '.cargo': process.env.CARGO_HOME, '.config': process.env.XDG_CONFIG_HOME }[
    folder
  ];
  return moved ? join(moved, ...rest) : join(getUserHome(), file);
}
