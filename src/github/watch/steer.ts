import type { Client } from '@temporalio/client';
import type { MachineSettings } from '../../core/settings.ts';
import { formatCodeBlock, truncate } from '../../core/text.ts';
import { openStore, readTarget, writeTarget } from '../../git/run-folder.ts';
import { readHistory } from '../../runs/history.ts';
import type { RetryRequest } from '../../workflows/contract.ts';
import type { Reply } from './pauses.ts';
import type { WatchedRun } from './runs.ts';

const longestDiff = 10_000;

/** The text that a run wants approved, if it does. */
export async function documentToApprove(
  run: WatchedRun,
  machine: MachineSettings,
): Promise<string | undefined> {
  const {
    status,
    summary: { stored },
  } = run;
  const name = status.pause?.document;
  if (!name) return undefined;
  const store = await openStore({ id: status.id, ...stored }, machine);
  const id = stored.documents[name];
  return id
    ? store.readText(id)
    : formatCodeBlock(truncate(await store.diff(stored.base, stored.commit), longestDiff), 'diff');
}

/** Passes a maintainer's reply to the run. `allowance` is what a run whose budget is spent gets on top of it. */
export async function passOn(
  client: Client,
  run: WatchedRun,
  { command, text }: Reply,
  allowance: number,
): Promise<void> {
  const workflow = client.workflow.getHandle(run.status.id);
  if (command === 'cancel') await workflow.cancel();
  else if (command === 'retry')
    await workflow.signal('retry', await retryRequest(client, run, text, allowance));
  else await workflow.signal(command, ...(text ? [text] : []));
}

async function retryRequest(
  client: Client,
  run: WatchedRun,
  text: string,
  allowance: number,
): Promise<RetryRequest> {
  const {
    status: { id, pause },
    summary,
    spent,
  } = run;
  if (pause?.kind === 'failing-tests')
    return { failing: /^(--)?allow/i.test(text) ? 'allow' : 'fix' };
  if (pause?.kind !== 'budget') return {};

  const [
    {
      input: {
        run: { settings },
      },
    },
    target,
  ] = await Promise.all([readHistory(client, id), readTarget(id)]);
  const tokens = Math.max(
    settings.budget.tokens,
    2 * (summary.spent.inputTokens + summary.spent.outputTokens),
  );
  const budget = { usd: spent + allowance, tokens };
  if (target) {
    const choice = { ...target.project.choice, budgetUsd: budget.usd, maxTokens: tokens };
    await writeTarget(id, { ...target, project: { ...target.project, choice } });
  }
  return { settings: { ...settings, budget } };
}
