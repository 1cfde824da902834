import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { GitError, startStoreGit } from './git.ts';

interface Updating {
  send(command: string): void;
  end(): void;
  answers: AsyncIterator<string>;
  /** What git had to say, once it has ended. */
  complaint: Promise<string>;
}

const idleMilliseconds = 1000;

/** Moves refs through one `git update-ref` that stays while updates keep coming, in place of a new one for each. */
export class RefUpdater {
  private readonly oneAtATime = pLimit(1);
  private git: Updating | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly gitDir: string,
    private readonly settings: string[],
  ) {}

  /** With `expected`, only if the ref has that value; all zeros stands for no ref. */
  update(ref: string, id: string, expected = ''): Promise<void> {
    return this.oneAtATime(async () => {
      clearTimeout(this.idle);
      const git = (this.git ??= this.start());
      git.send(`start\0update ${ref}\0${id}\0${expected}\0commit\0`);
      let answer = await git.answers.next();
      while (!answer.done && answer.value !== 'commit: ok') answer = await git.answers.next();
      if (answer.done) {
        // Git ends at the first update that it refuses.
        this.git = undefined;
        throw new GitError(`git update-ref failed: ${await git.complaint}`);
      }
      this.idle = setTimeout(() => {
        this.git = undefined;
        git.end();
      }, idleMilliseconds);
    });
  }

  private start(): Updating {
    const child = startStoreGit(this.gitDir, [...this.settings, 'update-ref', '--stdin', '-z']);
    child.stdin.on('error', () => undefined);
    return {
      send: (command) => child.stdin.write(command),
      end: () => child.stdin.end(),
      answers: createInterface({ input: child.stdout })[Symbol.asyncIterator](),
      complaint: Promise.all([text(child.stderr), once(child, 'close')]).then(
        ([said]) => said.trim(),
        String,
      ),
    };
  }
}
