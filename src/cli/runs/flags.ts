import { resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import type { Choice } from '../../core/settings.ts';
import type { TestPolicy } from '../../core/state.ts';

export interface FollowFlags {
  sandbox?: 'auto' | 'none';
  json?: boolean;
  wait?: boolean;
}

export interface SpendFlags extends FollowFlags {
  model?: string;
  modelOverride?: string[];
  budget?: number;
  maxTokens?: number;
  fixFailing?: boolean;
  allowFailing?: boolean;
}

export interface RunFlags extends SpendFlags {
  file?: string;
  repo?: string;
  new?: string;
  pipeline?: string;
  mode?: string;
  plan?: boolean;
  engineers?: number;
  id?: string;
  include?: string[];
  fromHead?: boolean;
  unlock?: string[];
  queue?: string;
  /** A number, or an address. */
  issue?: string;
  pr?: string;
}

/** Only what was given, so that it can be laid over an earlier choice. */
export function choiceOf(flags: RunFlags): Choice {
  const {
    pipeline,
    mode,
    plan: approveDesign,
    model,
    engineers,
    budget: budgetUsd,
    maxTokens,
    sandbox,
  } = flags;
  const modelOverrides =
    flags.modelOverride && Object.fromEntries(flags.modelOverride.map(overrideOf));
  const choice: Choice = {
    pipeline,
    mode,
    approveDesign,
    model,
    modelOverrides,
    engineers,
    budgetUsd,
    maxTokens,
    sandbox,
  };
  return Object.fromEntries(Object.entries(choice).filter(([, value]) => value !== undefined));
}

/** For a new run, whose choice must hold in whichever folder it is later retried from. */
export function startingChoiceOf(flags: RunFlags): Choice {
  return {
    ...choiceOf(flags),
    ...(flags.pipeline !== undefined && { pipeline: resolve(flags.pipeline) }),
  };
}

export function failingOf({ fixFailing, allowFailing }: SpendFlags): TestPolicy['failing'] {
  if (fixFailing) return 'fix';
  return allowFailing ? 'allow' : null;
}

/** For commands of the form `reject [RUN] TEXT`, where a single argument is the text. */
export function runAndText(
  command: string,
  first: string | undefined,
  second: string | undefined,
): [id: string | undefined, text: string] {
  const [id, text = ''] = second === undefined ? [undefined, first] : [first, second];
  if (!text.trim())
    throw new UserError(`Say what you mean in quotes: \`troupe ${command} RUN "…"\``);
  return [id, text.trim()];
}

function overrideOf(text: string): [stage: string, model: string] {
  const [, stage, model] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!stage || !model)
    throw new UserError(
      `--model-override takes STAGE=MODEL, as in reviewer=openai/gpt-6.2-sol, not '${text}'.`,
    );
  return [stage, model];
}
