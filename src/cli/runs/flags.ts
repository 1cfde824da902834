import { resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import type { Choice } from '../../core/settings.ts';
import type { TestPolicy } from '../../core/state.ts';
import type { RunOptions } from '../../runs/start.ts';

// Turns a command's flags into the options that runs/ takes.

export interface FollowFlags {
  sandbox?: 'auto' | 'none';
  json?: boolean;
  wait?: boolean;
  detach?: boolean;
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
  after?: string;
  unlock?: string[];
  attach?: string[];
  queue?: string;
  /** A number, or an address. */
  issue?: string;
  pr?: string;
}

export function toRunOptions(flags: RunFlags): RunOptions {
  const { id, unlock, queue } = flags;
  const attach = flags.attach?.map((source) => (source.includes('://') ? source : resolve(source)));
  return { id, unlock, queue, attach, choice: toChoice(flags), failing: toFailingPolicy(flags) };
}

/** Returns only the settings that were given, so that they can be laid over an earlier choice. */
export function toChoice(flags: RunFlags): Choice {
  const choice: Choice = {
    // Absolute, since the run may be retried from another folder.
    pipeline: flags.pipeline && resolve(flags.pipeline),
    mode: flags.mode,
    approveDesign: flags.plan,
    model: flags.model,
    modelOverrides:
      flags.modelOverride && Object.fromEntries(flags.modelOverride.map(parseOverride)),
    engineers: flags.engineers,
    budgetUsd: flags.budget,
    maxTokens: flags.maxTokens,
    sandbox: flags.sandbox,
  };
  return Object.fromEntries(Object.entries(choice).filter(([, value]) => value !== undefined));
}

export function toFailingPolicy({ fixFailing, allowFailing }: SpendFlags): TestPolicy['failing'] {
  if (fixFailing) return 'fix';
  return allowFailing ? 'allow' : null;
}

function parseOverride(text: string): [stage: string, model: string] {
  const [, stage, model] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (stage && model) return [stage, model];
  throw new UserError(
    `--model-override takes STAGE=MODEL, as in reviewer=openai/gpt-6.2-sol, not '${text}'.`,
  );
}
