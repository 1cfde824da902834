import { type ChildProcess, spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { isObject, parseJson } from '../../core/json.ts';
import { getHomeFolder } from '../../core/paths.ts';
import { readProxySettings } from '../../core/proxy.ts';
import type { Endpoint } from '../../models/endpoint.ts';
import { formatSeconds, ModelError } from '../../models/errors.ts';

/**
 * Descriptor 3 closes when troupe dies for any reason, and the reader then ends the process group.
 * Left alone, the program would keep calling the model. TERM comes first, so that it can finish
 * writing its own files.
 */
const supervisorScript = `
{ trap '' TERM; read -r _ <&3; kill -TERM 0; command -p sleep 1; kill -KILL 0; } >/dev/null 2>&1 &
exec "$@" 3<&-`;

/** The programs report nothing while a model reasons, and have time-outs of their own before this one. */
const defaultIdleSeconds = 600;
const maxErrorLength = 400;

/** A CLI's process, which takes and gives a JSON object on each line. */
export class JsonProcess<Event> {
  private readonly child: ChildProcess;
  private readonly lines: AsyncIterator<string>;
  private readonly ended: Promise<void>;
  private errorOutput = '';

  constructor(
    private readonly endpoint: Endpoint,
    args: string[],
    env: Record<string, string>,
  ) {
    // The programs take hooks and instructions from the folder that they start in.
    const cwd = join(getHomeFolder(), 'empty');
    mkdirSync(cwd, { recursive: true, mode: 0o700 });
    const { noProxy } = readProxySettings();
    const command = endpoint.program?.command ?? '';
    const child = spawn('/bin/sh', ['-c', supervisorScript, 'sh', command, ...args], {
      cwd,
      env: { ...process.env, no_proxy: noProxy, NO_PROXY: noProxy, ...env },
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    });
    this.child = child;
    this.lines = createInterface(child.stdout as Readable)[Symbol.asyncIterator]();
    // A program that has died is reported by `read`.
    child.stdin?.on('error', () => undefined);
    child.stderr?.on('data', (chunk: Buffer) => {
      this.errorOutput = (this.errorOutput + chunk.toString()).slice(-maxErrorLength);
    });
    child.once('exit', () => this.killGroup());
    this.ended = new Promise((resolve) => {
      child.once('close', () => resolve());
      child.once('error', (error) => {
        this.errorOutput = error.message;
        resolve();
      });
    });
  }

  send(message: object): void {
    this.child.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  /** Returns the next event. Throws a `ModelError` if the program ends or falls silent. */
  async read(): Promise<Event> {
    const idleMs = (this.endpoint.settings.idle_timeout ?? defaultIdleSeconds) * 1000;
    let isSilent = false;
    const timer = setTimeout(() => {
      isSilent = true;
      void this.stop();
    }, idleMs);
    try {
      for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
        const event = parseJson(line.value);
        if (isObject(event)) return event as Event;
      }
      await this.ended;
    } finally {
      clearTimeout(timer);
    }
    if (isSilent) throw new ModelError('stalled', `it was silent for ${formatSeconds(idleMs)}`);
    throw this.explainEnding();
  }

  stop(): Promise<void> {
    this.child.stdio[3]?.destroy();
    this.child.stdout?.resume();
    return this.ended;
  }

  /** A program that was killed is started again. One that gave up would do so again. */
  private explainEnding(): ModelError {
    const { exitCode, signalCode } = this.child;
    const wasKilled = signalCode !== null || (exitCode ?? 0) > 128;
    const how = signalCode ? `was ended by ${signalCode}` : `exited with code ${exitCode}`;
    const message = [`it ${how}`, this.errorOutput.trim()].filter(Boolean).join(': ');
    return new ModelError(wasKilled || exitCode === 0 ? 'transient' : 'program', message);
  }

  private killGroup(): void {
    try {
      if (this.child.pid) process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      // It has already gone.
    }
  }
}
