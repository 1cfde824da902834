import { EventEmitter, once } from 'node:events';
import { filterEntries, readJournal } from '../agents/journal.ts';
import { PauseError } from '../core/errors.ts';
import type { ProjectSettings } from '../core/settings.ts';
import { formatCount } from '../core/text.ts';
import {
  addSpending,
  addUsage,
  assumeCost,
  countUsd,
  estimateTokens,
  noUsage,
  type Spending,
  type Usage,
} from '../core/usage.ts';
import type { Store } from '../git/store.ts';
import type { Model, ModelRequest, Reply } from '../models/model.ts';
import { describeAssumedPrice } from '../models/prices.ts';
import type { ParallelBlock } from './contract.ts';

interface Charge {
  tokens: number;
  usd: number;
}

/** The longest reply that today's models write. */
const maxReplyTokens = 128_000;
/** A call waits for those in flight rather than start with less room than this. */
const usualReplyTokens = 16_000;
/** The run pauses rather than make a call with less room than this. */
const minReplyTokens = 1000;
/** Code takes more tokens than the usual estimate of four characters each. */
const inputMargin = 4 / 3;
const cacheWriteFactor = 1.25;

/** What this process knows a run to have spent, and what it has reserved. Stages that run in parallel share it. */
export class Ledger {
  spent: Charge = { tokens: 0, usd: 0 };
  readonly reservations = new Set<Charge>();
  /** By model: the tokens that its latest call used beyond the estimate, or beyond its cap. */
  readonly excess = new Map<string, { input: number; output: number }>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  /** Takes in another total for the run. A total may be too low but never too high, so the highest wins. */
  raiseTo(total: Spending): void {
    this.spent = {
      tokens: Math.max(this.spent.tokens, total.inputTokens + total.outputTokens),
      usd: Math.max(this.spent.usd, countUsd(total)),
    };
  }

  release(reservation: Charge): void {
    this.reservations.delete(reservation);
    this.events.emit('release');
  }

  async waitForRelease(signal: AbortSignal): Promise<void> {
    // Many agents share one signal, and Node warns of more than ten listeners on it.
    const own = AbortSignal.any([signal]);
    await once(this.events, 'release', { signal: own }).catch(() => signal.throwIfAborted());
  }
}

/**
 * Holds one execution of a stage to the run's budget. Each call's reply is capped, and the most that
 * the call can then cost is reserved until it ends.
 */
export class Budget {
  private readonly limit: Charge;
  /** A call gets one share of what is left, so that every engineer and two more agents can call at once. */
  private readonly shares: number;
  /** By task: the room that it needs, once a reply of its has hit the cap. */
  private readonly neededTokens = new Map<string, number>();

  constructor(
    { budget, team }: Pick<ProjectSettings, 'budget' | 'team'>,
    private readonly ledger: Ledger,
    others: Spending,
    own: Usage,
  ) {
    this.limit = { usd: budget.usd, tokens: budget.tokens ?? Infinity };
    this.shares = team.engineers + 2;
    ledger.raiseTo(addSpending(others, own));
  }

  /** Makes the call once the budget covers it along with every call in flight. Pauses the run if it never will. */
  async call(model: Model, request: ModelRequest): Promise<Reply> {
    const { ledger } = this;
    const { task } = request.labels;
    const inputTokens = estimateInput(request);
    const { cap, reservation } = await this.reserve(model, request, inputTokens);
    try {
      const maxOutputTokens = Number.isFinite(cap) ? cap : undefined;
      const reply = await model.complete({ ...request, maxOutputTokens });
      if (reply.kind === 'overflow') return reply;
      const { usage } = reply;
      ledger.spent = sumCharges([
        ledger.spent,
        { tokens: usage.inputTokens + usage.outputTokens, usd: usage.usd ?? assumeCost(usage) },
      ]);
      ledger.excess.set(model.name, {
        input: Math.max(usage.inputTokens - inputTokens, 0),
        output: Math.max(usage.outputTokens - cap, 0),
      });
      if (reply.kind === 'truncated')
        this.neededTokens.set(task, Math.min(4 * cap, maxReplyTokens));
      return reply;
    } finally {
      ledger.release(reservation);
    }
  }

  /** Chooses the cap on the reply, which is infinite where no limit applies, and reserves the call's cost. */
  private async reserve(
    model: Model,
    { labels, signal }: ModelRequest,
    inputTokens: number,
  ): Promise<{ cap: number; reservation: Charge }> {
    const { ledger, limit, shares } = this;
    const wanted = Math.max(this.neededTokens.get(labels.task) ?? 0, usualReplyTokens);
    for (;;) {
      const { input = 0, output = 0 } = ledger.excess.get(model.name) ?? {};
      const quote = createQuote(model, inputTokens + input, output);
      const left = subtractCharges(limit, [ledger.spent]);
      const share = quote.countAffordable({ tokens: left.tokens / shares, usd: left.usd / shares });
      const room = quote.countAffordable(subtractCharges(left, [...ledger.reservations]));
      if (room === Infinity) return { cap: room, reservation: { tokens: 0, usd: 0 } };

      if (room < wanted && ledger.reservations.size > 0) {
        // The calls in flight will most likely cost less than was reserved for them.
        await ledger.waitForRelease(signal);
        continue;
      }
      if (room < minReplyTokens) throw this.createPause(quote.charge(minReplyTokens), model);
      const cap = Math.min(Math.max(share, wanted), room, maxReplyTokens);
      const reservation = quote.charge(cap);
      ledger.reservations.add(reservation);
      return { cap, reservation };
    }
  }

  private createPause(next: Charge, model: Model): PauseError {
    const { limit } = this;
    const { spent } = this.ledger;
    const needed = sumCharges([spent, next]);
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
    if (reasons.length === 0 || (next.usd > 0 && needed.usd > limit.usd)) {
      reasons.push(
        `The budget of $${limit.usd} does not cover the next call; $${spent.usd.toFixed(2)} is spent.`,
      );
      if (model.estimateCost(1, 1) === null) reasons.push(describeAssumedPrice(model.name));
      flags.push(`--budget ${Math.max(2 * Math.ceil(needed.usd), 5)}`);
    }
    return new PauseError({ kind: 'budget', flags: flags.join(' ') }, reasons.join(' '));
  }
}

/** The most that one call can cost, by the cap on its reply. */
interface Quote {
  charge(cap: number): Charge;
  /** The highest cap that this amount pays for. */
  countAffordable(amount: Charge): number;
}

/** Prices a call as if all its input were written to the provider's cache, and none read from it. */
function createQuote(model: Model, input: number, extraOutput: number): Quote {
  const inputTokens = Math.ceil(input * cacheWriteFactor);
  const price = (outputTokens: number): number =>
    model.estimateCost(inputTokens, outputTokens) ??
    assumeCost({ inputTokens, cachedTokens: 0, outputTokens });
  const base = { tokens: input + extraOutput, usd: price(extraOutput) };
  const usdPerToken = (price(extraOutput + maxReplyTokens) - base.usd) / maxReplyTokens;
  const isFree = base.usd === 0 && usdPerToken === 0;
  return {
    charge: (cap) => ({ tokens: base.tokens + cap, usd: base.usd + cap * usdPerToken }),
    countAffordable(amount) {
      const { tokens, usd } = subtractCharges(amount, [base]);
      const byUsd = isFree ? Infinity : usd / Math.max(usdPerToken, Number.EPSILON);
      return Math.floor(Math.min(tokens, byUsd));
    },
  };
}

/** A high estimate of a request's tokens. */
function estimateInput({ system, tools, messages }: ModelRequest): number {
  const sizes = messages.map((message) =>
    // A turn is sent either as its provider wrote it or rebuilt, never both.
    message.role === 'assistant'
      ? Math.max(estimateTokens(message.raw), estimateTokens(message.text, message.calls))
      : estimateTokens(message),
  );
  return Math.ceil(
    inputMargin * sizes.reduce((sum, size) => sum + size, estimateTokens(system, tools)),
  );
}

function sumCharges(charges: Charge[]): Charge {
  return charges.reduce(
    (total, charge) => ({ tokens: total.tokens + charge.tokens, usd: total.usd + charge.usd }),
    { tokens: 0, usd: 0 },
  );
}

function subtractCharges(amount: Charge, charges: Charge[]): Charge {
  const { tokens, usd } = sumCharges(charges);
  return { tokens: amount.tokens - tokens, usd: amount.usd - usd };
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
