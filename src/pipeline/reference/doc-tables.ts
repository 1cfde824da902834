import { machineSchema, projectSchema } from '../../core/settings.ts';
import { formatCount } from '../../core/text.ts';
import { builtInStages } from '../../registry/index.ts';
import {
  asShape,
  keysOf,
  settingsShape,
  type Shape,
  shapeUnder,
} from '../config/setting-shapes.ts';
import { formatBytes, limits } from '../limits.ts';

/** Rewrites each table of a docs page that stands under a line `<!-- generated: NAME -->`. */
export function withReferenceTables(page: string): string {
  const tables: Record<string, string[][]> = {
    stages: stagesTable(),
    limits: limitsTable(),
    'project-settings': settingsTable(Object.keys(projectSchema.shape)),
    'machine-settings': settingsTable(Object.keys(machineSchema.shape)),
  };
  return page.replace(
    /^(<!-- generated: (\S+) -->\n)(?:\|.*\n)*/gm,
    (whole, marker: string, name: string) => {
      const table = tables[name];
      return table ? marker + markdownTable(table) : whole;
    },
  );
}

function stagesTable(): string[][] {
  const rows = builtInStages.map(({ name, category, description, inputs: needs, verdicts }) => {
    return [code(name), category, description, needs.join(', '), verdicts.join(', ')];
  });
  return [['Stage', 'Category', 'Job', 'Needs', 'Verdicts'], ...rows];
}

function limitsTable(): string[][] {
  return [
    ['What', 'At most'],
    ['A pipeline, settings or stage file', formatBytes(limits.fileBytes)],
    ['A requirement read with `--file`', formatBytes(limits.requirementBytes)],
    ['Stages in a pipeline', formatCount(limits.stages)],
    ["A loop's `max`", formatCount(limits.loopMax)],
    ['Blocks inside one another', formatCount(limits.loopNesting)],
    ['Stage runs, with every loop going to its `max`', formatCount(limits.stageRuns)],
    ['YAML values and punctuation marks in a file', formatCount(limits.yamlTokens)],
    ['YAML aliases in a file', formatCount(limits.aliases)],
    ['The text that those aliases stand for', formatBytes(limits.fileBytes)],
    ['YAML keys side by side', formatCount(limits.keysInGroup)],
    ['Stage files in a project', formatCount(limits.stageFiles)],
    ['Those files together', formatBytes(limits.stageFolderBytes)],
    ['The stage files that one run uses', formatBytes(limits.promptBytes)],
  ];
}

function settingsTable(sections: string[]): string[][] {
  return [
    ['Key', 'Default', 'Meaning'],
    ...sections.flatMap((key) => settingRows(key, shapeUnder(settingsShape, key) ?? {})),
  ];
}

/** A row for each described key at or under `name`. */
function settingRows(name: string, shape: Shape): string[][] {
  const under = keysOf(shape).flatMap((key) =>
    settingRows(`${name}.${key}`, shapeUnder(shape, key) ?? {}),
  );
  const entry = asShape(shape.additionalProperties);
  const item = asShape(shape.items);
  const inEntries = entry && keysOf(entry).length > 0 ? settingRows(`${name}.NAME`, entry) : [];
  const inItems = item && keysOf(item).length > 0 ? settingRows(`${name}[]`, item) : [];
  if (!shape.description) return [...under, ...inEntries, ...inItems];

  const choices = shape.enum
    ? ` (${shape.enum.map((choice) => code(String(choice))).join(', ')})`
    : '';
  const fallback =
    shape.default === undefined || typeof shape.default === 'object'
      ? ''
      : code(String(shape.default));
  return [[code(name), fallback, shape.description + choices], ...under, ...inEntries, ...inItems];
}

function markdownTable([head = [], ...rows]: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  return [line(head), `|${'---|'.repeat(head.length)}\n`, ...rows.map(line)].join('');
}

function code(text: string): string {
  return `\`${text}\``;
}
