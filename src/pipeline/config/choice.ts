import { UserError } from '../../core/errors.ts';
import { type Choice, settingsSchema } from '../../core/settings.ts';
import { formatUnknownStage } from '../names.ts';
import { coerce, findSchemaErrors, formatPath, settingsShape } from './schema.ts';
import { type Layer, normaliseStageKeys } from './settings-file.ts';

const flagOfSetting: Record<string, string> = {
  'llm.model': '--model',
  'llm.overrides': '--model-override',
  'pipeline.mode': '--mode',
  'team.engineers': '--engineers',
  'budget.usd': '--budget',
  'budget.tokens': '--max-tokens',
  'sandbox.mode': '--sandbox',
};

/** Converts command-line flags to a settings layer, validated like a file. */
export function toFlagsLayer(choice: Choice, stageNames: string[]): Layer {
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
  const layer = coerce(given, settingsShape, [], []) as Layer;
  const errors = findSchemaErrors(settingsSchema, layer);
  const lines = errors.map(
    ({ path, message }) => `${flagOfSetting[formatPath(path.slice(0, 2))]} ${message}`,
  );
  if (lines.length > 0) throw new UserError(lines.join('\n'));
  return layer;
}

/** Turns the stage names of `--model-override`, as typed, into the registry's. */
export function normaliseModelOverrides(
  overrides: Record<string, string>,
  stageNames: string[],
): Record<string, string> {
  const { table, unknown } = normaliseStageKeys(overrides, stageNames);
  if (unknown.length > 0)
    throw new UserError(
      unknown.map((key) => formatUnknownStage(key, '--model-override', stageNames)).join('\n'),
    );
  return table;
}
