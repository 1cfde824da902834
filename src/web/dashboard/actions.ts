import { z } from 'zod';
import { UserError } from '../../core/errors.ts';
import { modeNames } from '../../core/plan.ts';
import type { Choice } from '../../core/settings.ts';
import { continueInBackground } from '../../runs/background.ts';
import { cancelRun, pauseRun, replyToRun, resumeRun, tellRun } from '../../runs/control.ts';
import { deleteRuns } from '../../runs/delete.ts';
import { type DescribedRun, findRun, isPaused } from '../../runs/records.ts';
import { retryRun } from '../../runs/retry.ts';
import { reviseRun } from '../../runs/revise.ts';
import type { ActiveRun, Session } from '../../runs/session.ts';
import { mergeRun, syncRun } from '../../runs/sync.ts';

// What the page can ask for. Each request is checked here, and carried out by runs/.

const text = z.string().trim().min(1);
const spending = {
  model: text.optional(),
  budget: z.number().positive().optional(),
  maxTokens: z.int().positive().optional(),
};
/** The id of the pause that the person saw. A run that 0.1.0 paused has none. */
const pause = z.int().optional();

/** The body of `POST /api/runs`. The names are those of the flags of `troupe run`. */
export const startSchema = z
  .strictObject({
    requirement: z.string().trim(),
    repo: text.optional(),
    new: text.optional(),
    mode: z.enum(modeNames).optional(),
    plan: z.literal(true).optional(),
    after: text.optional(),
    id: text.optional(),
    fromHead: z.literal(true).optional(),
    include: z.array(text).optional(),
    attach: z.array(text).optional(),
    unlock: z.array(text).optional(),
    issue: text.optional(),
    pr: text.optional(),
    ...spending,
  })
  .refine(({ requirement, issue, pr }) => requirement || issue || pr, 'Say what should be built.');

/** The body of `POST /api/runs/ID`. */
export const actionSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['pause', 'resume', 'cancel', 'sync', 'merge', 'delete']) }),
  z.strictObject({ kind: z.enum(['tell', 'revise']), text }),
  z.strictObject({ kind: z.literal('approve'), pause }),
  z.strictObject({ kind: z.enum(['reject', 'answer']), text, pause }),
  z.strictObject({
    kind: z.literal('retry'),
    from: text.optional(),
    failing: z.enum(['fix', 'allow']).optional(),
    ...spending,
  }),
]);

export type StartRequest = z.infer<typeof startSchema>;
export type Action = z.infer<typeof actionSchema>;

export function parseRequest<Request>(schema: z.ZodType<Request>, body: unknown): Request {
  const { data, error } = schema.safeParse(body);
  if (error) throw new UserError(`The request is not valid.\n${z.prettifyError(error)}`);
  return data;
}

/** Returns the run that has work to do as a result, if any. */
export async function performAction(
  session: Session,
  run: DescribedRun,
  action: Action,
): Promise<ActiveRun | undefined> {
  switch (action.kind) {
    case 'tell':
      return void (await tellRun(session, run, action.text));
    case 'pause':
      return void (await pauseRun(session, run));
    case 'cancel':
      return void (await cancelRun(session, run));
    case 'delete':
      return void (await deleteRuns(session, [run]));
    case 'resume':
      return resumeRun(session, run);
    case 'approve':
    case 'reject':
    case 'answer':
      return replyToRun(session, run, action, { pause: action.pause });
    case 'retry': {
      const { model, budget, maxTokens, failing, from } = action;
      const choice: Choice = {
        ...(model && { model }),
        ...(budget && { budgetUsd: budget }),
        ...(maxTokens && { maxTokens }),
      };
      return retryRun(session, run, { choice, failing, from });
    }
    case 'revise':
      return reviseRun(session, run, action.text);
    case 'sync':
      return syncRun(session, run);
    case 'merge':
      return mergeRun(session, run);
  }
}

/** Hands the run to a process that outlives the dashboard, unless it has nothing to do. */
export async function detach(active: ActiveRun): Promise<void> {
  const run = await findRun(active.session.access.client, active.id);
  if (run.isOpen && !isPaused(run)) continueInBackground(active);
}
