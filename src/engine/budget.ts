import { filterEntries, readJournal } from '../agents/journal.ts';
import { PauseError } from '../core/errors.ts';
import type { ProjectSettings } from '../core/settings.ts';
import { formatCount } from '../core/text.ts';
import {
  addSpending,
  addUsage,
  estimateTokens,
  noUsage,
  type Spending,
  type Usage,
} from '../core/usage.ts';
import type { Store } from '../git/store.ts';
import type { Model, ModelRequest, Reply } from '../models/model.ts';
import type { ParallelBlock } from './contract.ts';

interface Charge {
  tokens: number;
  usd: number;
}

/** The price of a model with no known one, which is never taken as free. At this rate the default budgets of dollars and tokens run out together. */
export const assumedUsdPerToken = 4 / 1_000_000;

const assumedOutputTokens = 1000;

/** What this process knows a run to have spent, and what it has in flight. Stages that run in parallel share it. */
export class Ledger {
  spent: Charge = { tokens: 0, usd: 0 };
  calls = 0;
  readonly inFlight = new Map<Promise<unknown>, Charge>();

  /** Takes in another total for the run. A total may be too low but never too high, so the highest wins. */
  raiseTo({ calls, inputTokens, outputTokens, usd, unpricedTokens }: Spending): void {
    this.calls = Math.max(this.calls, calls);
    this.spent = {
      tokens: Math.max(this.spent.tokens, inputTokens + outputTokens),
      usd: Math.max(this.spent.usd, usd + unpricedTokens * assumedUsdPerToken),
    };
  }
}

/** Holds one execution of a stage to the run's budget. */
export class Budget {
  constructor(
    private readonly limit: ProjectSettings['budget'],
    private readonly ledger: Ledger,
    others: Spending,
    own: Usage,
  ) {
    ledger.raiseTo(addSpending(others, own));
  }

  /** Makes the call if the budget covers it along with every call in flight, and else pauses the run. */
  async call(model: Model, request: ModelRequest): Promise<Reply> {
    const { ledger } = this;
    for (;;) {
      const overrun = this.findOverrun(this.estimate(model, request), model);
      if (!overrun) break;
      if (ledger.inFlight.size === 0) throw overrun;
      // The others may well cost less than was set aside for them.
      await Promise.allSettled(ledger.inFlight.keys());
    }

    const calling = model
      .complete(request)
      .then((reply) => {
        if (reply.kind === 'overflow') return reply;
        ledger.spent = sumCharges([ledger.spent, toCharge(reply.usage)]);
        ledger.calls++;
        return reply;
      })
      .finally(() => ledger.inFlight.delete(calling));
    ledger.inFlight.set(calling, this.estimate(model, request));
    return calling;
  }

  /** Estimates a call by its request's size, or by the run's average call if that is more. */
  private estimate(model: Model, { system, tools, messages }: ModelRequest): Charge {
    const inputTokens = estimateTokens(system, tools, messages);
    const bySize = toCharge({
      inputTokens,
      outputTokens: assumedOutputTokens,
      usd: model.estimateCost(inputTokens, assumedOutputTokens),
    });
    const { spent } = this.ledger;
    const calls = Math.max(this.ledger.calls, 1);
    const isFree = bySize.usd === 0;
    return {
      tokens: Math.max(bySize.tokens, spent.tokens / calls),
      usd: isFree ? 0 : Math.max(bySize.usd, spent.usd / calls),
    };
  }

  private findOverrun(next: Charge, model: Model): PauseError | undefined {
    const {
      limit,
      ledger: { spent, inFlight },
    } = this;
    const needed = sumCharges([spent, next, ...inFlight.values()]);
    const reasons: string[] = [];
    const flags: string[] = [];
    if (needed.tokens > limit.tokens) {
      const [allowed, used] = [limit.tokens, spent.tokens].map(formatCount);
      reasons.push(
        `The budget of ${allowed} tokens does not cover the next call; ${used} are spent.`,
      );
      flags.push(
        `--max-tokens ${Math.max(2 * Math.ceil(needed.tokens / 1_000_000), 5) * 1_000_000}`,
      );
    }
    if (next.usd > 0 && needed.usd > limit.usd) {
      reasons.push(
        `The budget of $${limit.usd} does not cover the next call; $${spent.usd.toFixed(2)} is spent.`,
      );
      if (model.estimateCost(1, 1) === null) {
        reasons.push(
          `${model.name} has no known price, so it is counted at $${assumedUsdPerToken * 1_000_000} for a million tokens.`,
        );
      }
      flags.push(`--budget ${Math.max(2 * Math.ceil(needed.usd), 5)}`);
    }
    return reasons.length > 0
      ? new PauseError({ kind: 'budget', flags: flags.join(' ') }, reasons.join(' '))
      : undefined;
  }
}

function toCharge({
  inputTokens,
  outputTokens,
  usd,
}: Pick<Usage, 'inputTokens' | 'outputTokens' | 'usd'>): Charge {
  const tokens = inputTokens + outputTokens;
  return { tokens, usd: usd ?? tokens * assumedUsdPerToken };
}

function sumCharges(charges: Charge[]): Charge {
  return charges.reduce((total, charge) => ({
    tokens: total.tokens + charge.tokens,
    usd: total.usd + charge.usd,
  }));
}

/** All that a run has spent, in the middle of a `parallel` block. A stage's input is silent on the stages beside it. */
export async function readBlockSpending(
  store: Store,
  { firstExecution, spentBefore }: ParallelBlock,
): Promise<Spending> {
  const getExecution = (ref: string): number => Number(ref.split('/')[1]);
  const tips = [...(await store.refs.list('journals'))].filter(
    ([ref]) => getExecution(ref) >= firstExecution,
  );
  const journals = await Promise.all(tips.map(([, tip]) => readJournal(store, tip)));
  return filterEntries(journals.flat(), 'reply')
    .map((reply) => reply.usage)
    .reduce(addSpending, spentBefore);
}

/** What the replies in these journals cost: in all, and beyond the calls that have been `reported`. */
export async function readJournalledUsage(
  store: Store,
  tips: Map<string, string>,
  reported: Usage = noUsage,
): Promise<{ usage: Usage; unreported: Usage }> {
  const journals = await Promise.all([...tips.values()].map((tip) => readJournal(store, tip)));
  const replies = filterEntries(
    journals.flat().sort((a, b) => a.at - b.at),
    'reply',
  );
  const unreported = replies
    .slice(reported.calls)
    .map((reply) => reply.usage)
    .reduce(addUsage, noUsage);
  return { usage: addUsage(reported, unreported), unreported };
}
