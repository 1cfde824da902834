import { createHash } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Notify, UserError } from '../../core/errors.ts';
import { getCacheFolder } from '../../core/paths.ts';
import { createBasePolicy, type Sandbox } from '../sandbox/sandbox.ts';
import type { CommandResult } from '../shell.ts';
import { buildOnce } from './build-once.ts';
import { Site } from './site.ts';

/** Raise it when installs are laid out differently, so that old ones are not used. */
const layoutVersion = 2;

const answers = new Map<string, CommandResult>();

export interface Recipe {
  /** Names the folder in the cache. */
  kind: string;
  /** All that the result depends on: manifests, lockfile and toolchain. */
  inputs: unknown;
  /** What to tell the user while it is built, if it takes long enough to mention. */
  notice?: string | undefined;
}

/** Builds each install once, in troupe's cache, and asks the toolchains about themselves. */
export class Installer {
  constructor(
    private readonly sandbox: Sandbox,
    readonly notify: Notify | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Returns the install's folder. */
  once({ kind, inputs, notice }: Recipe, build: (site: Site) => Promise<void>): Promise<string> {
    const path = dependencyCache(
      kind,
      digest([layoutVersion, process.platform, process.arch, inputs]),
    );
    const buildAt = async (folder: string): Promise<void> => {
      if (notice) this.notify?.(notice);
      await build(new Site(folder, this.sandbox, this.signal));
    };
    return buildOnce(path, buildAt, this.signal);
  }

  /** A tool's answer to a question about itself, such as its version. */
  async require(tool: string, question: string): Promise<string> {
    const { exitCode, output } = await this.ask(question);
    if (exitCode === 0) return output.trim();
    throw new UserError(
      `This repository needs ${tool}, which does not run here: ${output.trim()}\nInstall it, and put it on PATH.`,
    );
  }

  /** Runs a command in an empty folder with no network. A good answer is kept for as long as the process lives. */
  async ask(question: string, readable: string[] = []): Promise<CommandResult> {
    const key = `${process.env.PATH}\0${question}`;
    const known = answers.get(key);
    if (known) return known;

    const folder = await mkdtemp(join(tmpdir(), 'troupe-ask-'));
    try {
      const base = createBasePolicy(folder, folder);
      const policy = { ...base, readable: [...base.readable, ...readable] };
      const answer = await this.sandbox.run(question, policy, {
        timeoutSeconds: 120,
        signal: this.signal,
      });
      this.signal?.throwIfAborted();
      if (answer.exitCode === 0) answers.set(key, answer);
      return answer;
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

export function dependencyCache(...names: string[]): string {
  return join(getCacheFolder(), 'dependencies', ...names);
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}
