import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { machineSchema, projectSchema } from '../core/settings.ts';
import { formatCount } from '../core/text.ts';
import { builtInStages } from '../registry/index.ts';
import { descriptiveKeys } from './compile.ts';
import { asShape, getChildShape, listKeys, settingsShape, type Shape } from './config/schema.ts';
import { formatBytes, limits } from './limits.ts';
import { verdicts } from './stage-info.ts';

const pages = ['docs/pipelines.md', 'docs/stages.md', 'docs/settings.md'];

/**
 * Returns the content of each file that is generated from the code, by its path in the checkout.
 */
export function generateFiles(checkout: string): Record<string, string> {
  return Object.fromEntries([
    ...Object.entries(buildJsonSchemas()).map(([name, schema]) => [
      `schemas/${name}`,
      `${JSON.stringify(schema, null, 2)}\n`,
    ]),
    ...pages.map((page) => [
      page,
      updateReferenceTables(readFileSync(join(checkout, page), 'utf8')),
    ]),
  ]);
}

/**
 * Builds the files under schemas/, for editors. They allow only the standard spellings; troupe
 * itself accepts more.
 */
function buildJsonSchemas(): Record<string, Shape> {
  return {
    'pipeline.schema.json': buildPipelineSchema(),
    'config.schema.json': buildConfigSchema(),
  };
}

const anchorHolders = { '^x-': { description: 'Holds YAML anchors' } };

function buildPipelineSchema(): Shape {
  const stage = { $ref: '#/definitions/stage' };
  const steps = { $ref: '#/definitions/steps' };
  const loop = buildObjectSchema('Runs its stages again until they give a verdict', {
    max: {
      type: 'integer',
      minimum: 1,
      maximum: limits.maxLoopIterations,
      description: 'The maximum number of iterations',
    },
    until: { enum: verdicts, description: 'The verdict that ends the loop' },
    stages: steps,
  });
  const parallel = buildObjectSchema('Runs its stages in parallel; at most one may change code', {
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
            buildObjectSchema('A loop', { loop }),
            buildObjectSchema('A parallel block', { parallel }),
          ],
        },
      },
    },
  };
}

function buildObjectSchema(description: string, properties: Record<string, Shape>): Shape {
  return {
    type: 'object',
    description,
    required: Object.keys(properties),
    properties,
    additionalProperties: false,
  };
}

function buildConfigSchema(): Shape {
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

/** Rewrites each table that follows a line `<!-- generated: NAME -->` in a docs page. */
function updateReferenceTables(page: string): string {
  const tables: Record<string, string[][]> = {
    stages: buildStagesTable(),
    limits: buildLimitsTable(),
    'project-settings': buildSettingsTable(Object.keys(projectSchema.shape)),
    'machine-settings': buildSettingsTable(Object.keys(machineSchema.shape)),
  };
  return page.replace(
    /^(<!-- generated: (\S+) -->\n)(?:\|.*\n)*/gm,
    (whole, marker: string, name: string) => {
      const table = tables[name];
      return table ? marker + formatMarkdownTable(table) : whole;
    },
  );
}

function buildStagesTable(): string[][] {
  const rows = builtInStages.map(({ name, category, description, inputs, verdicts }) => {
    return [formatCode(name), category, description, inputs.join(', '), verdicts.join(', ')];
  });
  return [['Stage', 'Category', 'Description', 'Inputs', 'Verdicts'], ...rows];
}

function buildLimitsTable(): string[][] {
  return [
    ['What', 'At most'],
    ['A pipeline, settings or stage file', formatBytes(limits.maxFileBytes)],
    ['A requirement read with `--file`', formatBytes(limits.maxRequirementBytes)],
    ['Stages in a pipeline', formatCount(limits.maxStages)],
    ["A loop's `max`", formatCount(limits.maxLoopIterations)],
    ['Blocks inside one another', formatCount(limits.maxNesting)],
    ['Stage runs, with every loop going to its `max`', formatCount(limits.maxStageRuns)],
    ['YAML values and punctuation marks in a file', formatCount(limits.maxYamlTokens)],
    ['YAML aliases in a file', formatCount(limits.maxAliases)],
    ['The text that those aliases stand for', formatBytes(limits.maxFileBytes)],
    ['YAML keys in one group', formatCount(limits.maxKeysInGroup)],
    ['Stage files in a project', formatCount(limits.maxStageFiles)],
    ['Those files together', formatBytes(limits.maxStageFolderBytes)],
    ['The stage files that one run uses', formatBytes(limits.maxPromptBytes)],
  ];
}

function buildSettingsTable(sections: string[]): string[][] {
  return [
    ['Key', 'Default', 'Meaning'],
    ...sections.flatMap((key) => buildSettingRows(key, getChildShape(settingsShape, key) ?? {})),
  ];
}

/** Builds a row for each described key at or under `name`. */
function buildSettingRows(name: string, shape: Shape): string[][] {
  const under = listKeys(shape).flatMap((key) =>
    buildSettingRows(`${name}.${key}`, getChildShape(shape, key) ?? {}),
  );
  const entry = asShape(shape.additionalProperties);
  const item = asShape(shape.items);
  const inEntries =
    entry && listKeys(entry).length > 0 ? buildSettingRows(`${name}.NAME`, entry) : [];
  const inItems = item && listKeys(item).length > 0 ? buildSettingRows(`${name}[]`, item) : [];
  if (!shape.description) return [...under, ...inEntries, ...inItems];

  const choices = shape.enum
    ? ` (${shape.enum.map((choice) => formatCode(String(choice))).join(', ')})`
    : '';
  const fallback =
    shape.default === undefined || typeof shape.default === 'object'
      ? ''
      : formatCode(String(shape.default));
  return [
    [formatCode(name), fallback, shape.description + choices],
    ...under,
    ...inEntries,
    ...inItems,
  ];
}

function formatMarkdownTable([head = [], ...rows]: string[][]): string {
  const formatRow = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  return [formatRow(head), `|${'---|'.repeat(head.length)}\n`, ...rows.map(formatRow)].join('');
}

function formatCode(text: string): string {
  return `\`${text}\``;
}
