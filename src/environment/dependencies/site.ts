import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { isWithin } from '../../core/paths.ts';
import { createBasePolicy, type Sandbox } from '../sandbox/sandbox.ts';
import type { CommandResult } from '../shell.ts';
import { InstallError } from './ecosystem.ts';
import { type Registry, withRegistry } from './registry.ts';

const stepTimeoutSeconds = 30 * 60;
const reportedCharacters = 4000;
/** How the package managers say that they could not connect or log in, or that the registry is down. */
const outOfReach = [
  // npm, pnpm and Yarn
  'ENOTFOUND',
  'EAI_AGAIN',
  'ECONNREFUSED',
  'ECONNRESET',
  'ETIMEDOUT',
  'ENETUNREACH',
  'code E401',
  'code E50',
  'ERR_PNPM_FETCH_401',
  'ERR_PNPM_FETCH_50',
  'SELF_SIGNED_CERT',
  'UNABLE_TO_GET_ISSUER_CERT',
  'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
  // pip and uv
  'after connection broken by',
  'NewConnectionError',
  'CERTIFICATE_VERIFY_FAILED',
  'error responses',
  '401 Client Error',
  'error sending request',
  // Go and Cargo
  'dial tcp',
  'x509: certificate',
  'resolve host',
  'spurious network error',
  // Several
  '401 Unauthorized',
  '502 Bad Gateway',
  '503 Service Unavailable',
  '504 Gateway Timeout',
];

export interface Step {
  /** Inside the site. The step may write here and in `writable`, and may read the whole site. */
  cwd: string;
  writable?: string[];
  readable?: string[];
  env?: Record<string, string>;
  /** Gives the step the network and the user's registry settings. Such a step must run no code from a package or a manifest. */
  registry?: Registry;
  ports?: number[];
}

/** The folder in which one install is built, step by confined step. */
export class Site {
  constructor(
    readonly folder: string,
    private readonly sandbox: Sandbox,
    private readonly signal: AbortSignal | undefined,
  ) {}

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  /** Writes files under `place`. Only for places where no package's code has run yet: it follows symlinks. */
  write(place: string, files: Record<string, string | Buffer | undefined>): void {
    for (const [name, content] of Object.entries(files)) {
      const file = this.path(place, name);
      if (!isWithin(file, this.path(place)))
        throw new InstallError(`${name} lies outside the repository.`);
      if (content === undefined) continue;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content, { mode: content.toString().startsWith('#!') ? 0o755 : 0o644 });
    }
  }

  async run(command: string, step: Step): Promise<void> {
    const result = await this.attempt(command, step);
    if (result.exitCode !== 0) throw failureOf(result, step.registry !== undefined);
  }

  /** Each step has a HOME of its own, so that a script can neither find a download's credentials nor plant settings for the next. */
  async attempt(command: string, step: Step): Promise<CommandResult> {
    const scratch = await mkdtemp(this.path('step-'));
    try {
      const base = createBasePolicy(this.path(step.cwd), scratch);
      const writable = [...base.writable, ...(step.writable ?? [])];
      for (const folder of writable) mkdirSync(folder, { recursive: true });
      const readable = [...base.readable, this.folder, ...(step.readable ?? [])];
      const offline = { ...base, writable, readable, network: { ports: step.ports ?? [] } };
      const policy = step.registry ? withRegistry(offline, step.registry) : offline;
      const limits = { timeoutSeconds: stepTimeoutSeconds, signal: this.signal };
      const result = await this.sandbox.run(
        command,
        { ...policy, env: { ...policy.env, ...step.env } },
        limits,
      );
      this.signal?.throwIfAborted();
      return result;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
}

/** A registry that cannot be reached is the user's to fix; anything else may be the manifest's fault. */
export function failureOf({ output, timedOut }: CommandResult, usedRegistry: boolean): Error {
  const report = output
    .replaceAll(/(?<=:\/\/)[^\s/@]+@/g, '***@')
    .trim()
    .slice(-reportedCharacters);
  if (usedRegistry && outOfReach.some((sign) => report.includes(sign)))
    return registryError(report);
  return new InstallError(timedOut ? `The install timed out.\n${report}` : report);
}

export function registryError(report: string): UserError {
  return new UserError(
    `The package registry could not be reached. Check the network and your registry settings.\n${report}`,
  );
}
