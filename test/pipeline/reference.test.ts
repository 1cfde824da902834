import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { modeNames } from '../../src/core/plan.ts';
import { machineSchema } from '../../src/core/settings.ts';
import { readMode } from '../../src/pipeline/files.ts';
import { generateFiles } from '../../src/pipeline/generated-files.ts';
import { checkout, loop, useProjects } from './support.ts';

const { load, userSettings } = useProjects();
const read = (path) => readFileSync(join(checkout, path), 'utf8');
const filesIn = (folder) => readdirSync(join(checkout, folder)).map((name) => `${folder}/${name}`);

const generated = generateFiles(checkout);
const schema = (name) =>
  new Ajv({ validateFormats: false }).compile(JSON.parse(generated[`schemas/${name}.schema.json`]));
const [fitsPipeline, fitsConfig] = [schema('pipeline'), schema('config')];

const exampleStages = Object.fromEntries(
  filesIn('examples/stages').map((path) => [path.replace('examples', '.troupe'), read(path)]),
);
const pages = ['README.md', ...filesIn('docs')].filter(
  (path) => path.endsWith('.md') && existsSync(join(checkout, path)),
);

function blocksOf(language) {
  const fenced = new RegExp(`^( *)\`\`\`${language}\\n([^]*?)^\\1\`\`\``, 'gm');
  return pages.flatMap((page) =>
    [...read(page).matchAll(fenced)].map((match, index) => [`${page} #${index + 1}`, match[2]]),
  );
}

test.each(Object.keys(generated))('%s is what `node scripts/generate.js` writes', (path) => {
  expect(read(path)).toBe(generated[path]);
});

test('the schemas refuse what troupe refuses', () => {
  const pipelines = [
    {},
    { stages: [] },
    { stages: [loop(['reviewer'], 101)] },
    { stages: [loop(['reviewer'], 3, 'DONE')] },
  ];
  expect(pipelines.filter((pipeline) => fitsPipeline(pipeline))).toEqual([]);
  const configs = [
    { pipline: {} },
    { llm: { modle: 'a/b' } },
    { team: { engineers: 0 } },
    { pipeline: { mode: 'fast' } },
  ];
  expect(configs.filter((config) => fitsConfig(config))).toEqual([]);
});

test.each(modeNames)('the manual gives the stages of the %s mode', async (mode) => {
  const format = ({ stages }) =>
    stages
      .map((step) =>
        step.loop ? `[${format(step.loop)}]` : step.parallel ? `(${format(step.parallel)})` : step,
      )
      .join(', ');
  const stages = format(parse(await readMode(mode)));
  const row = read('docs/pipelines.md')
    .split('\n')
    .find((line) => line.startsWith(`| \`${mode}\``));
  expect(row).toContain(`| ${stages} |`);
});

// A block is a pipeline if it has `stages`, and the user's own settings if it has machine settings. Compose and Actions files are skipped.
const examples = [
  ...blocksOf('ya?ml'),
  ...[...filesIn('modes'), ...filesIn('examples/pipelines')].map((path) => [path, read(path)]),
];

test.each(examples.filter(([, text]) => !/^ *(services|jobs|steps):/m.test(text)))(
  'the YAML of %s is valid',
  async (_source, text) => {
    const data = parse(text);
    const isUserFile = Object.keys(data).some((key) => key in machineSchema.shape);
    if (isUserFile) userSettings(text);
    const files = isUserFile
      ? {}
      : { [data.stages ? '.troupe/pipeline.yaml' : '.troupe/config.yaml']: text };
    expect((await load({ ...exampleStages, ...files })).warnings).toEqual([]);

    const fits = data.stages ? fitsPipeline : fitsConfig;
    expect(fits(data) || fits.errors).toBe(true);
  },
);

test.each(blocksOf('markdown').filter(([, text]) => text.startsWith('---')))(
  'the stage file of %s is valid',
  async (_source, text) => {
    expect((await load({ '.troupe/stages/mine.md': text })).warnings).toEqual([]);
  },
);
