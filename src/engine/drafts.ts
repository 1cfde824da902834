import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { getRunFolder } from '../git/run-folder.ts';
import type { Draft } from '../models/model.ts';

// The replies that are still arriving, kept in the run's folder for the dashboard. They are only
// for display, so a failure to write or read one is ignored.

export interface AgentDraft extends Draft {
  step: string;
  task: string;
  /** When its latest piece came. A later entry in the agent's journal supersedes it. */
  at: number;
}

const intervalMilliseconds = 100;

/** Keeps one agent's draft up to date. A reply that comes at once is never written. */
export class DraftWriter {
  private readonly name = `${randomUUID()}.json`;
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<unknown> | undefined;
  private at = 0;

  constructor(
    private readonly agent: { run: string; step: string; task: string },
    private readonly redact: (text: string) => string,
  ) {}

  update(read: () => Draft): void {
    this.at = Date.now();
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const { step, task } = this.agent;
      const json = this.redact(JSON.stringify({ ...read(), step, task, at: this.at }));
      this.writing = Promise.allSettled([this.writing, this.write(json)]);
    }, intervalMilliseconds);
  }

  /** Drops an update that is due, as when the whole reply has come. */
  settle(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  async remove(): Promise<void> {
    this.settle();
    if (await this.writing) await rm(join(getFolder(this.agent.run), this.name), { force: true });
  }

  private async write(json: string): Promise<void> {
    const folder = getFolder(this.agent.run);
    await mkdir(folder, { recursive: true });
    await writeFileAtomic(join(folder, this.name), json, { fsync: false, mode: 0o600 });
  }
}

/** Reads a run's drafts, those that a killed process left included. */
export async function readDrafts(run: string): Promise<AgentDraft[]> {
  const folder = getFolder(run);
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json'));
  const drafts = await Promise.allSettled(
    names.map(async (name) => JSON.parse(await readFile(join(folder, name), 'utf8'))),
  );
  return drafts.flatMap((draft) => (draft.status === 'fulfilled' ? [draft.value] : []));
}

function getFolder(run: string): string {
  return join(getRunFolder(run), 'drafts');
}
