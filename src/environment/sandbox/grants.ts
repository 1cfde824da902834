import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Grant } from '../../core/settings.ts';
import { realPathOf, userHome } from './paths.ts';
import type { Confinement, Sandbox } from './sandbox.ts';

/** Shorter values, such as `test` or a port, are no secret, and masking them would garble the output. */
const shortestSecret = 12;

export function grantFor({ grants }: Sandbox, repo: string | undefined): Grant {
  const isThisRepository = (key: string): boolean =>
    repo !== undefined &&
    realPathOf(resolve(key.replace(/^~/, userHome))) === realPathOf(resolve(repo));
  return (
    Object.entries(grants ?? {}).find(([key]) => isThisRepository(key))?.[1] ?? {
      ports: [],
      env: [],
      files: [],
    }
  );
}

export function withGrant(confinement: Confinement, grant: Grant, repo: string): Confinement {
  const files = grant.files.filter((path) => existsSync(join(repo, path)));
  const attachments = files.map((path) => ({
    source: resolve(repo, path),
    target: resolve(confinement.cwd, path),
    caches: [],
    lasting: false,
  }));
  return {
    ...confinement,
    env: { ...confinement.env, ...Object.fromEntries(grantedVariables(grant)) },
    // Also at their own place, which the scripts of a virtual environment name.
    readable: [...confinement.readable, ...attachments.map(({ source }) => source)],
    attachments: [...confinement.attachments, ...attachments],
    network: { ports: grant.ports },
  };
}

/** Keeps the values of granted variables out of prompts and logs, where a command prints them as they are. */
export function maskGranted(output: string, grant: Grant): string {
  const secrets = grantedVariables(grant).filter(([, value]) => value.length >= shortestSecret);
  return secrets.reduce((text, [name, value]) => text.replaceAll(value, `[${name}]`), output);
}

function grantedVariables({ env }: Grant): [string, string][] {
  return env.flatMap((name) =>
    process.env[name] === undefined ? [] : [[name, process.env[name]]],
  );
}
