import { closeSync, constants, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shell-quote';
import { removeFolder } from '../../core/disk.ts';
import { UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import { mask } from '../../core/secrets.ts';
import { truncate } from '../../core/text.ts';
import type { Sandbox, SandboxPolicy } from '../sandbox/sandbox.ts';
import type { CommandResult, Shell } from '../shell.ts';

export const scriptsFolder: string = join(packageRoot, 'src/environment/web/scripts');

export interface ServerSpec {
  command: string;
  /** The ports that it listens on. Only these can be reached. */
  ports: number[];
}

export interface ServerOptions {
  sandbox: Sandbox;
  repo: string | undefined;
  /** For the sockets and the log. No command can write to its parent. */
  folder: string;
  /** Opens the server's own checkout. */
  openCheckout(): Promise<ServerCheckout>;
  /** Whether a server that started on one tree needs a restart for the other. */
  isOutdated(served: string, tree: string): Promise<boolean>;
}

interface ServerCheckout {
  shell: Shell;
  load(tree: string): Promise<void>;
  release(): Promise<void>;
}

export interface ServerStart {
  /** Why it does not listen, if so, as in "ended with exit code 1". */
  failure?: string;
  output: string;
}

/** Without a network of the sandbox's own, a port may be another program's. */
export class PortInUseError extends UserError {}

const startSeconds = 120;
const maxLifeSeconds = 24 * 60 * 60;
const maxLogLength = 4000;
const maxLogBytes = 64 * 1024;

/**
 * The server that one agent or check keeps running. It has a checkout and a sandbox of its own:
 * in a checkout that troupe reads and writes, a running process could swap a path for a symlink
 * between troupe's look at it and its use.
 */
export class Server {
  private checkout: Promise<ServerCheckout> | undefined;
  private latest: (ServerSpec & { tree: string | undefined }) | undefined;
  private process: { stop: AbortController; ended: Promise<unknown> } | undefined;
  private result: CommandResult | undefined;

  constructor(readonly options: ServerOptions) {}

  /** True from a start that succeeded until `stop`, even if the process has ended since. */
  get isWanted(): boolean {
    return this.latest !== undefined;
  }

  get logPath(): string {
    return join(this.options.folder, 'server.log');
  }

  /** Replaces any running server, and waits until the new one listens on all its ports. */
  async start(spec: ServerSpec, signal: AbortSignal, tree?: string): Promise<ServerStart> {
    const { folder, sandbox } = this.options;
    await this.stop();
    for (const port of sandbox.kind === 'bubblewrap' ? [] : spec.ports)
      if (await isListening(port))
        throw new PortInUseError(`Port ${port} is in use by another program on this machine.`);
    const checkout = await (this.checkout ??= this.options.openCheckout());
    if (tree) await checkout.load(tree);
    await mkdir(folder, { recursive: true });

    const stop = new AbortController();
    const ended = checkout.shell.run(spec.command, {
      timeoutSeconds: maxLifeSeconds,
      signal: AbortSignal.any([signal, stop.signal]),
      prelude: `exec >${quote([this.logPath])} 2>&1\n${this.toBridgeCommand('expose', spec.ports)}`,
      serverFolder: folder,
    });
    let hasEnded = false;
    const settled = ended.then((result) => (this.result = result)).catch(() => undefined);
    this.process = { stop, ended: settled.finally(() => (hasEnded = true)) };

    const listMissing = (): number[] =>
      spec.ports.filter((port) => !existsSync(join(folder, String(port))));
    let deadline = Infinity;
    while (!hasEnded && listMissing().length > 0 && Date.now() < deadline) {
      await sleep(50);
      // The install comes before the log, and has a limit of its own.
      if (deadline === Infinity && existsSync(this.logPath))
        deadline = Date.now() + startSeconds * 1000;
    }
    if (hasEnded) await ended;
    signal.throwIfAborted();
    const output = this.readOutput();
    if (!hasEnded && listMissing().length === 0) {
      this.latest = { ...spec, tree };
      return { output };
    }
    const failure =
      this.describeEnd() ??
      `did not listen on port ${listMissing().join(', ')} within ${startSeconds} s`;
    await this.stop();
    return { failure, output };
  }

  /** Restarts the server if the files have changed since it started. */
  async update(tree: string, signal: AbortSignal): Promise<ServerStart | undefined> {
    const { latest } = this;
    if (!latest?.tree || !(await this.options.isOutdated(latest.tree, tree))) return undefined;
    const start = await this.start(latest, signal, tree);
    // After a failure too, so that the edit which fixes it brings the server back.
    this.latest = { ...latest, tree };
    return start;
  }

  /** Says how the process has ended, if it has. */
  describeEnd(): string | undefined {
    return this.result && `ended with exit code ${this.result.exitCode}`;
  }

  /** What it has printed, with anything that the install or a limit adds. */
  readOutput(): string {
    const text = stripVTControlCharacters(`${readTail(this.logPath)}${this.result?.output ?? ''}`);
    return truncate(mask(text).trim(), maxLogLength);
  }

  /** Returns the policy, and the shell lines, with which a command reaches the server. */
  connect(policy: SandboxPolicy): { policy: SandboxPolicy; prelude: string[] } {
    const { folder, sandbox } = this.options;
    if (!this.latest || !this.process) return { policy, prelude: [] };
    const ports = this.result ? [] : this.latest.ports;
    return {
      policy: {
        ...policy,
        readable: [...policy.readable, folder, scriptsFolder],
        serverPorts: ports,
      },
      prelude: sandbox.kind === 'bubblewrap' ? [this.toBridgeCommand('reach', ports)] : [],
    };
  }

  async stop(): Promise<void> {
    this.process?.stop.abort();
    await this.process?.ended;
    this.process = this.latest = this.result = undefined;
    if (this.checkout) await removeFolder(this.options.folder);
  }

  async close(): Promise<void> {
    await this.stop();
    await (await this.checkout?.catch(() => undefined))?.release();
  }

  /** The subshell keeps the bridge from being a job that the command's `wait` would wait for. */
  private toBridgeCommand(side: 'expose' | 'reach', ports: number[]): string {
    const script = join(scriptsFolder, 'bridge.cjs');
    const bridge = quote([process.execPath, script, side, this.options.folder]);
    return `(NODE_OPTIONS= ${bridge} ${ports.join(' ')} 2>/dev/null &) | read -r _`;
  }
}

/** Reads the end of a log, which its server may replace at any moment with a symlink or a pipe. */
function readTail(path: string): string {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const buffer = Buffer.alloc(maxLogBytes);
    const position = Math.max(fstatSync(file).size - maxLogBytes, 0);
    return buffer.toString('utf8', 0, readSync(file, buffer, { position }));
  } catch {
    return '';
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ port, host: 'localhost', autoSelectFamily: true }, () => {
      socket.destroy();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}
