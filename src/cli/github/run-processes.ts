import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import { ownerOf } from '../../runs/takeover.ts';
import { exitCodes } from '../exit.ts';
import { say } from '../say.ts';

/** `resume` gives these for a run that has ended or paused. */
const restingCodes: unknown[] = [exitCodes.success, exitCodes.failure, exitCodes.paused];

/** Works on each of a watcher's runs in a `troupe resume` of its own, which gives back its memory when the run rests. */
export class RunProcesses extends EventEmitter<{ done: [cameToRest: boolean] }> {
  private readonly children = new Map<string, ChildProcess>();

  get busy(): boolean {
    return this.children.size > 0;
  }

  workOn(id: string): void {
    if (this.children.has(id) || ownerOf(id) !== undefined) return;
    const child = spawn(process.execPath, [process.argv[1] as string, 'resume', id], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    this.children.set(id, child);
    createInterface({ input: child.stderr }).on(
      'line',
      (line) => line.trim() && say(`${id}: ${line}`),
    );
    child.on('close', (code) => {
      this.children.delete(id);
      this.emit('done', restingCodes.includes(code));
    });
  }

  stop(): void {
    for (const child of this.children.values()) child.kill();
  }
}
