import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import type { Notify } from '../core/errors.ts';
import type { RunStatus } from '../core/run.ts';
import { findOwnerPid } from './takeover.ts';
import { isWorkflowFailure } from './workflow-failure.ts';

/**
 * Works on each local run in a `troupe resume` of its own, which frees its memory and its lock when
 * the run pauses or ends. `done` says whether it got that far.
 */
export class RunProcesses extends EventEmitter<{ done: [isPausedOrEnded: boolean] }> {
  private readonly children = new Map<string, ChildProcess>();
  /** The runs whose workflows fail. Only another version of troupe can continue them. */
  private readonly failing = new Set<string>();

  constructor(private readonly notify: Notify) {
    super();
  }

  get isBusy(): boolean {
    return this.children.size > 0;
  }

  /** Does nothing if a process already works on the run. */
  start(id: string): void {
    if (this.children.has(id) || this.failing.has(id) || findOwnerPid(id) !== undefined) return;
    const child = spawn(process.execPath, [process.argv[1] as string, 'resume', id, '--json'], {
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.children.set(id, child);
    let json = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => (json += text));
    createInterface({ input: child.stderr }).on(
      'line',
      (line) => line.trim() && this.notify(`${id}: ${line}`),
    );
    child.on('close', () => {
      this.children.delete(id);
      const status = parseStatus(json);
      if (status && isWorkflowFailure(status)) this.failing.add(id);
      this.emit('done', !!status && status.outcome !== 'running' && !this.failing.has(id));
    });
  }

  stopAll(): void {
    for (const child of this.children.values()) child.kill();
  }
}

/** Returns undefined if the process failed or was killed before it had printed the status. */
function parseStatus(json: string): RunStatus | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
