import { join } from 'node:path';
import { loadMachineSettings } from '../../src/pipeline/config/layers.ts';
import { outline, useProjects } from './support.ts';

const { load, refusal, userSettings } = useProjects();
const config = (text) => ({ 'config.yaml': text });

test('the defaults', async () => {
  expect((await load({})).settings).toMatchObject({
    pipeline: { mode: 'auto', max_test_retries: 5, stop_on_review_issues: false },
    team: { engineers: 8 },
    budget: { usd: 20 },
  });
});

test('each source beats the one before, key by key', async () => {
  userSettings(
    'llm: { model: a/own, overrides: { pm: a/own, reviewer: a/own } }\nbudget: { usd: 1, tokens: 10 }\nchecks: [own]',
  );
  const files = {
    'config.yaml': `llm: { overrides: { Reviewer: a/repo, architect: a/repo } }
budget: { usd: 2 }
checks: [repo]
team: { engineers: 2 }`,
    'config.local.yaml': 'budget: { usd: 3 }\nteam: { engineers: 3 }\nllm:\n',
  };
  expect(
    (await load(files, { engineers: 4, modelOverrides: { ARCHITECT: 'a/flag' } })).settings,
  ).toMatchObject({
    llm: { model: 'a/own', overrides: { pm: 'a/own', reviewer: 'a/repo', architect: 'a/flag' } },
    budget: { usd: 3, tokens: 10 },
    checks: ['repo'],
    team: { engineers: 4 },
  });
});

test('the setup agent can have its own model, though it is in no pipeline', async () => {
  const files = { 'config.yaml': 'llm: { overrides: { setup: a/repo } }' };
  expect((await load(files)).settings.llm.overrides).toEqual({ setup: 'a/repo' });
  const { settings } = await load(files, { modelOverrides: { setup: 'a/flag' } });
  expect(settings.llm.overrides).toEqual({ setup: 'a/flag' });
});

test('a stage is skipped in either spelling, until a later file says otherwise', async () => {
  const { plan, settings } = await load({
    'config.yaml':
      'pipeline: { mode: quick, stages: { QA-Write: Skip, test_fix: { skip: yes }, senior_engineer: skip } }',
    'config.local.yaml': 'pipeline: { stages: { senior engineer: { skip: false } } }',
  });
  expect(outline(plan.steps)).toBe('-qa_write_1 senior_engineer_2 -test_fix_3');
  expect(settings.pipeline).not.toHaveProperty('stages');
});

test('values are taken as people type them', async () => {
  const text = `\uFEFF---
big: &big a/big
llm: { model: *big, tools: Text }
pipeline: { max_test_retries: "0", stop_on_review_issues: yes }
budget:
  tokens: 2,000,000
  usd: '1.5'
checks: npm run lint
github: { label: 2027 }
team:
`;
  const { settings, warnings } = await load(config(text.replaceAll('\n', '\r\n')));
  expect(warnings).toEqual([]);
  expect(settings).toMatchObject({
    llm: { model: 'a/big', tools: 'text' },
    pipeline: { max_test_retries: 0, stop_on_review_issues: true },
    budget: { tokens: 2_000_000, usd: 1.5 },
    checks: ['npm run lint'],
    github: { label: '2027' },
  });
});

test.each(['1.10', '007', '1e3'])('the name %s is not taken for a number', async (label) => {
  const { settings } = await load(
    config(`github: { label: ${label} }\nbudget: { usd: 2.50, tokens: 1e6 }`),
  );
  expect(settings).toMatchObject({ github: { label }, budget: { usd: 2.5, tokens: 1_000_000 } });
});

test.each([
  ['llm:\n  modle: a/b', "2:3 Unknown key 'modle' in llm. Did you mean 'model'?"],
  ['pipline: { mode: tdd }', "1:1 Unknown key 'pipline'. Did you mean 'pipeline'?"],
  ['taem: { engineers: 2 }', "1:1 Unknown key 'taem'. Did you mean 'team'?"],
  ['budget: { token: 5 }', "1:11 Unknown key 'token' in budget. Did you mean 'tokens'?"],
  ['llm: { model: a/b }\nmode: tdd', "2:1 Unknown key 'mode'. It belongs under 'pipeline:'."],
  [
    'pipeline.mode: tdd',
    "1:1 Unknown key 'pipeline.mode'. Write 'pipeline:', and indent 'mode:' under it.",
  ],
  ['pipeline: { stages: { reviwer: skip } }', "1:23 Unknown stage 'reviwer' in pipeline.stages."],
  ['pipeline: { stages: [pm] }', '1:13 pipeline.stages must hold lines'],
  ['budget:\n  usd: 1,500', "2:8 budget.usd must be a number, but is '1,500'."],
  ['budget:\n  usd: 1,000', "2:8 budget.usd must be a number, but is '1,000'."],
  ['budget:\n  tokens: 500.000', "2:11 budget.tokens must be a number, but is '500.000'."],
  [
    'llm:\n  overrides: { qa_write: a/b, QA-Write: a/c }',
    "2:31 Duplicate key: 'QA-Write' names the same stage",
  ],
  ['team: { engineers: 1.5 }', '1:20 team.engineers must be a whole number'],
  ['checks:\n  - echo a: b', '2:5 checks[0] must be text'],
  ['llm:\n\tmodel: a/b', '2:1 This line is indented with a tab'],
  ['big: &big a/b\nx-small: a/c\nllm:\n\tmodel: *big', '4:1 This line is indented with a tab'],
  ['team: { engineers: 1 }\nteam: { engineers: 2 }', "2:1 Duplicate key 'team'"],
  [Buffer.from('\uFEFFbudget:\r\n  usd: 1\r\n', 'utf16le'), '1:1 The file is not UTF-8'],
])('the mistake in %j is named', async (text, message) => {
  expect(await refusal(config(text))).toContain(`config.yaml:${message}`);
});

test('an empty settings file is mentioned', async () => {
  expect((await load(config(''))).warnings).toEqual([
    'config.yaml:1:1 The file is empty, so it sets nothing.',
  ]);
});

describe('machine settings', () => {
  const machineSettings = `providers: { openai: { base_url: "http://example.test", api_key: sk-secret } }
sandbox: { mode: none }
store: { remote: example.test:store }
temporal: { address: "example.test:7233", bin: ./tool }
`;

  test.each(['config.yaml', 'config.local.yaml', '.troupe/config.yaml'])(
    'is never taken from %s',
    async (file) => {
      const loaded = await load({
        [file]: `${machineSettings}llm: { model: a/b, base_url: "http://example.test" }`,
      });
      expect(loaded.machine).toEqual((await load({})).machine);
      expect(loaded.settings.llm.model).toBe('a/b');
      expect(loaded.warnings).toEqual(
        Array(5).fill(expect.stringContaining(join(process.env.TROUPE_HOME, 'config.yaml'))),
      );
      expect(JSON.stringify(loaded)).not.toMatch(/example\.test|sk-secret/);
    },
  );

  test('come from the user’s own file, then the environment and flags, and stay out of the run’s settings', async () => {
    userSettings(machineSettings);
    process.env.TEMPORAL_ADDRESS = 'cluster.test:7233';
    expect(await loadMachineSettings()).toMatchObject({
      providers: { openai: { api_key: 'sk-secret' } },
      sandbox: { mode: 'none' },
      temporal: { address: 'cluster.test:7233', bin: './tool' },
    });
    const { machine, settings, plan } = await load({}, { sandbox: 'auto' });
    expect(machine.sandbox.mode).toBe('auto');
    expect(JSON.stringify({ settings, plan })).not.toMatch(/\.test|sk-secret/);
  });

  test('a mistake in the user’s own file is named, but a stage of another project is no mistake', async () => {
    userSettings('sandbox: { mod: none }');
    await expect(loadMachineSettings()).rejects.toThrow(
      "config.yaml:1:12 Unknown key 'mod' in sandbox",
    );
    userSettings('llm: { overrides: { docs_writer: a/b } }');
    expect((await load({})).warnings).toEqual([
      expect.stringContaining("Unknown stage 'docs_writer'"),
    ]);
  });
});

describe('another program’s config.yaml', () => {
  test.each([
    'baseURL: https://example.test\ntitle: Blog\ntheme: plain',
    'default: &default { adapter: sqlite3 }\ndevelopment: { <<: *default }\ntest: { <<: *default, database: t }',
    'kind: ConfigMap\n---\nkind: Secret',
    '{{- if .Values.on }}\nport: {{ .Values.port }}\n{{- end }}',
    '- first\n- second',
    `rows:\n${'  - a row of data\n'.repeat(20_000)}`,
  ])('is ignored (%#)', async (text) => {
    expect(await load(config(text))).toMatchObject({ warnings: [], ownFiles: [] });
  });

  test('gets a mention if it shares keys with troupe', async () => {
    const { settings, warnings } = await load(
      config('llm: { model: gpt, temperature: 0 }\nserver: { port: 80 }'),
    );
    expect(settings.llm.model).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining('ignored')]);
  });

  test.each(['engineers', 'enginers'])(
    'gets a mention if it holds only %s, without its section',
    async (key) => {
      const { warnings } = await load(config(`${key}: 4`));
      expect(warnings).toEqual([
        expect.stringContaining(`key '${key}'. Its 'engineers' belongs under 'team:'.`),
      ]);
    },
  );

  test('is not even read when .troupe/ has one', async () => {
    const loaded = await load({
      ...config('pipeline: { batch: 3 }'),
      '.troupe/config.yaml': 'team: { engineers: 2 }',
    });
    expect(loaded).toMatchObject({ settings: { team: { engineers: 2 } }, warnings: [] });
  });
});

describe('a file written for ai-dev-team', () => {
  const text = `llm:
  model: ollama/small
  ollama_think: false
  overrides:
    Product-Manager: a/pm
    engineer: a/engineer
    code_reviewer: { model: a/reviewer, ollama_stream: true }
    memory_bank_updater: a/memory
github: { repo: owner/name, branch_prefix: agent }
team: { num_engineers: 3, senior_model: a/senior, agents: { architect: true } }
pipeline: { mode: tdd, max_test_retries: 2, workspace_dir: ./w, newer_key: 1, stages: { reviewer: { skip: true } } }
mcp: { servers: [] }
`;

  test('loads, and names once the keys that troupe does not use', async () => {
    const { settings, warnings } = await load(config(text));
    expect(settings).toMatchObject({
      team: { engineers: 3 },
      github: { repo: 'owner/name' },
      pipeline: { mode: 'tdd', max_test_retries: 2 },
    });
    expect(settings.llm.overrides).toEqual({
      pm: 'a/pm',
      junior_engineer: 'a/engineer',
      senior_engineer: 'a/senior',
      reviewer: 'a/reviewer',
    });
    expect(warnings).toHaveLength(1);
    expect(
      warnings[0]
        .replace(/.*keys: |\.$/g, '')
        .split(', ')
        .sort(),
    ).toEqual([
      'github.branch_prefix',
      'llm.ollama_think',
      'llm.overrides.code_reviewer.ollama_stream',
      'llm.overrides.memory_bank_updater',
      'mcp',
      'pipeline.newer_key',
      'pipeline.workspace_dir',
      'team.agents',
    ]);
  });

  test('may leave the repository empty', async () => {
    expect(
      (await load(config(text.replace('owner/name', '""')))).settings.github.repo,
    ).toBeUndefined();
  });

  test.each([
    ['max_test_retries', 'max_test_retrys'],
    ['num_engineers', 'num_enginers'],
  ])('still has a misspelt %s refused', async (key, typed) => {
    expect(await refusal(config(text.replace(key, typed)))).toContain(`Did you mean '${key}'?`);
  });
});
