import type { Github } from '../api/client.ts';
import { unlessRefused } from '../api/refusals.ts';
import type { Comment } from '../api/shapes.ts';
import { bodyOf, commentOnce, conversationOf } from '../comments.ts';
import type { Job } from '../job.ts';
import { bears, filterOwn, type Marker } from '../markers.ts';
import { statusMarker } from '../publish/status.ts';

// Watchers that share no TROUPE_HOME share only GitHub. So a run's status comment is posted before the run starts,
// and the earliest one decides whose run it is.

const claimText = '**troupe: starting**';

/** Safe to repeat. A watcher that comes second takes its comment back. */
export async function claim(github: Github, thread: number, job: Job): Promise<boolean> {
  const mine = await commentOnce(github, thread, statusMarker(job), claimText);
  const written = await filterOwn(github, await conversationOf(github, thread));
  const first = written.find(({ kind, run }) => kind === 'status' && run === job.id) ?? mine;
  if (first.id !== mine.id)
    await unlessRefused([404], github.send('DELETE', `/issues/comments/${mine.id}`));
  return first.id === mine.id;
}

/** The status comments of runs that have been taken on. A claim of this home's that a crash left without a run is not one. */
export function takenOn<Written extends Comment & Marker>(written: Written[]): Written[] {
  const statuses = written.filter(({ kind }) => kind === 'status');
  const unused = statuses.filter(
    (status) => bears(status, status) && status.body === bodyOf(status, claimText),
  );
  return statuses.filter((status) => !unused.some(({ run }) => run === status.run));
}
