import { machineSchema } from '../../core/settings.ts';
import { builtInStages } from '../../registry/index.ts';
import { descriptiveKeys } from '../compile.ts';
import { asShape, settingsShape, type Shape } from '../config/setting-shapes.ts';
import { limits } from '../limits.ts';
import { verdicts } from '../stage-info.ts';

/** The files under schemas/, for editors. They describe the clean spelling; troupe itself is more forgiving. */
export function jsonSchemas(): Record<string, Shape> {
  return { 'pipeline.schema.json': pipelineSchema(), 'config.schema.json': configSchema() };
}

const anchorHolders = { '^x-': { description: 'A place to define YAML anchors' } };

function pipelineSchema(): Shape {
  const stage = { $ref: '#/definitions/stage' };
  const steps = { $ref: '#/definitions/steps' };
  const loop = allRequired('Runs its stages again until they give a verdict', {
    max: {
      type: 'integer',
      minimum: 1,
      maximum: limits.loopMax,
      description: 'The most iterations',
    },
    until: { enum: verdicts, description: 'The verdict that ends the loop' },
    stages: steps,
  });
  const parallel = allRequired('Runs its stages side by side; at most one may change code', {
    stages: { type: 'array', minItems: 1, items: stage },
  });
  return {
    $schema: settingsShape.$schema,
    title: 'troupe pipeline',
    type: 'object',
    required: ['stages'],
    properties: {
      stages: steps,
      ...Object.fromEntries(
        descriptiveKeys.map((key) => [key, { description: 'For people only' }]),
      ),
    },
    patternProperties: anchorHolders,
    additionalProperties: false,
    definitions: {
      stage: {
        anyOf: [
          ...builtInStages.map(({ name, description }) => ({ const: name, description })),
          { type: 'string', description: 'A stage of your own, from .troupe/stages/' },
        ],
      },
      steps: {
        type: 'array',
        minItems: 1,
        items: {
          anyOf: [
            stage,
            allRequired('A loop', { loop }),
            allRequired('A parallel block', { parallel }),
          ],
        },
      },
    },
  };
}

function allRequired(description: string, properties: Record<string, Shape>): Shape {
  return {
    type: 'object',
    description,
    required: Object.keys(properties),
    properties,
    additionalProperties: false,
  };
}

function configSchema(): Shape {
  const schema = structuredClone(settingsShape);
  for (const key of Object.keys(machineSchema.shape)) {
    const section = asShape(schema.properties?.[key]);
    if (section)
      section.description = [section.description, 'Read from $TROUPE_HOME/config.yaml only']
        .filter(Boolean)
        .join('. ');
  }
  return {
    ...schema,
    title: 'troupe settings',
    patternProperties: anchorHolders,
    additionalProperties: false,
  };
}
