import { formatCount } from '../figures.ts';
import type { Model, ModelRequest, Reply, Usage } from '../models/model.ts';
import type { ProjectSettings } from '../pipeline/settings.ts';
import type { Spending } from './contract.ts';
import { PauseError } from './pause.ts';
import { spendingWith } from './spending.ts';

interface Charge {
  tokens: number;
  usd: number;
}

/** An unknown price is never taken as free. At this rate the default budgets of dollars and tokens run out together. */
export const assumedUsdPerToken = 4 / 1_000_000;
const charactersPerToken = 4;
const assumedOutputTokens = 1000;

/** What this process knows a run to have spent, and what it has in flight. Stages that run side by side share it. */
export class Ledger {
  spent: Charge = { tokens: 0, usd: 0 };
  calls = 0;
  readonly inFlight = new Map<Promise<unknown>, Charge>();

  /** Takes in another account of the whole run. Any account may lack something, and none holds too much. */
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
    ledger.raiseTo(spendingWith(others, own));
  }

  /** Makes the call if the budget covers it along with every call in flight, and else pauses the run. */
  async call(model: Model, request: ModelRequest): Promise<Reply> {
    const { ledger } = this;
    for (;;) {
      const overrun = this.overrunWith(this.estimate(model, request), model);
      if (!overrun) break;
      if (ledger.inFlight.size === 0) throw overrun;
      // The others may well cost less than was set aside for them.
      await Promise.allSettled(ledger.inFlight.keys());
    }

    const calling = model
      .complete(request)
      .then((reply) => {
        if (reply.kind === 'overflow') return reply;
        ledger.spent = sum([ledger.spent, chargeOf(reply.usage)]);
        ledger.calls++;
        return reply;
      })
      .finally(() => ledger.inFlight.delete(calling));
    ledger.inFlight.set(calling, this.estimate(model, request));
    return calling;
  }

  /** By the request's size, or by the run's average call if that is more. */
  private estimate(model: Model, { system, tools, messages }: ModelRequest): Charge {
    const inputTokens = Math.ceil(
      JSON.stringify([system, tools, messages]).length / charactersPerToken,
    );
    const bySize = chargeOf({
      inputTokens,
      outputTokens: assumedOutputTokens,
      usd: model.priceOf(inputTokens, assumedOutputTokens),
    });
    const { spent } = this.ledger;
    const calls = Math.max(this.ledger.calls, 1);
    const isFree = bySize.usd === 0;
    return {
      tokens: Math.max(bySize.tokens, spent.tokens / calls),
      usd: isFree ? 0 : Math.max(bySize.usd, spent.usd / calls),
    };
  }

  private overrunWith(next: Charge, model: Model): PauseError | undefined {
    const {
      limit,
      ledger: { spent, inFlight },
    } = this;
    const needed = sum([spent, next, ...inFlight.values()]);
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
      if (model.priceOf(1, 1) === null) {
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

function chargeOf({
  inputTokens,
  outputTokens,
  usd,
}: Pick<Usage, 'inputTokens' | 'outputTokens' | 'usd'>): Charge {
  const tokens = inputTokens + outputTokens;
  return { tokens, usd: usd ?? tokens * assumedUsdPerToken };
}

function sum(charges: Charge[]): Charge {
  return charges.reduce((total, charge) => ({
    tokens: total.tokens + charge.tokens,
    usd: total.usd + charge.usd,
  }));
}
