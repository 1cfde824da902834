import { UserError } from '../../core/errors.ts';
import { type Choice, settingsSchema } from '../../core/settings.ts';
import { unknownStage } from '../names.ts';
import { faultsOf, nameOf } from './setting-faults.ts';
import { settingsShape } from './setting-shapes.ts';
import type { Layer } from './settings-file.ts';
import { withStageKeys } from './stage-keys.ts';
import { tidy } from './tidy-settings.ts';

const flagOfSetting: Record<string, string> = {
  'llm.model': '--model',
  'llm.overrides': '--model-override',
  'pipeline.mode': '--mode',
  'team.engineers': '--engineers',
  'budget.usd': '--budget',
  'budget.tokens': '--max-tokens',
  'sandbox.mode': '--sandbox',
};

/** The settings that the flags give, checked like those of a file. */
export function layerOfChoice(choice: Choice, stageNames: string[]): Layer {
  if (choice.pipeline !== undefined && choice.mode !== undefined) {
    throw new UserError('--pipeline and --mode both choose the stages. Give one.');
  }
  const given = {
    llm: {
      model: choice.model,
      overrides: normaliseModelOverrides(choice.modelOverrides ?? {}, stageNames),
    },
    pipeline: { mode: choice.mode },
    team: { engineers: choice.engineers },
    budget: { usd: choice.budgetUsd, tokens: choice.maxTokens },
    sandbox: { mode: choice.sandbox },
  };
  const layer = tidy(given, settingsShape, [], []) as Layer;
  const faults = faultsOf(settingsSchema, layer);
  const lines = faults.map(
    ({ path, complaint }) => `${flagOfSetting[nameOf(path.slice(0, 2))]} ${complaint}`,
  );
  if (lines.length > 0) throw new UserError(lines.join('\n'));
  return layer;
}

/** Turns the stage names of `--model-override`, as typed, into the registry's. */
export function normaliseModelOverrides(
  overrides: Record<string, string>,
  stageNames: string[],
): Record<string, string> {
  const { table, unknown } = withStageKeys(overrides, stageNames);
  if (unknown.length > 0)
    throw new UserError(
      unknown.map((key) => unknownStage(key, '--model-override', stageNames)).join('\n'),
    );
  return table;
}
