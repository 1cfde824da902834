import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { GitError, startStoreGit } from './git.ts';

const idleMilliseconds = 5000;

interface Running {
  child: ChildProcessWithoutNullStreams;
  output: AsyncIterator<Buffer>;
  /** Resolves when git has exited. */
  stderr: Promise<string>;
}

/**
 * One git process that answers requests on its standard input, and exits when it has been idle.
 * Starting a process for each request would take longer than the work.
 */
export class BatchProcess {
  private readonly oneAtATime = pLimit(1);
  private running: Running | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly gitDir: string,
    private readonly command: string[],
    private readonly settings: string[] = [],
  ) {}

  /** Sends `input`, and returns what git writes before `ending`. */
  request(input: string, ending: string): Promise<Buffer> {
    return this.oneAtATime(async () => {
      clearTimeout(this.idleTimer);
      const { child, output, stderr } = (this.running ??= this.start());
      keepNodeRunning(child, true);
      child.stdin.write(input);
      const chunks: Buffer[] = [];
      for (let tail = ''; tail !== ending;) {
        const { done, value } = await output.next();
        if (done) {
          // Git ends at the first request that it refuses.
          this.running = undefined;
          throw new GitError(`git ${this.command[0]} failed: ${await stderr}`);
        }
        chunks.push(value);
        tail = (tail + value.subarray(-ending.length).toString('latin1')).slice(-ending.length);
      }
      this.idleTimer = setTimeout(() => {
        this.running = undefined;
        child.stdin.end();
      }, idleMilliseconds).unref();
      keepNodeRunning(child, false);
      return Buffer.concat(chunks).subarray(0, -ending.length);
    });
  }

  private start(): Running {
    const child = startStoreGit(this.gitDir, [...this.settings, ...this.command]);
    child.stdin.on('error', () => undefined);
    return {
      child,
      output: child.stdout[Symbol.asyncIterator](),
      stderr: Promise.all([text(child.stderr), once(child, 'close')]).then(
        ([message]) => message.trim(),
        String,
      ),
    };
  }
}

/** An idle git must not delay the end of a command. It exits when its input closes. */
function keepNodeRunning(child: ChildProcessWithoutNullStreams, keeps: boolean): void {
  const pipes = [child.stdin, child.stdout, child.stderr] as Socket[];
  for (const handle of [child, ...pipes]) handle[keeps ? 'ref' : 'unref']();
}
