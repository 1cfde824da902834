import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { modeNames } from './plan.ts';

const modelName = z.string().trim().min(1);

/** The part of `llm:` that a repository may set. */
export const llmSettings = z.strictObject({
  model: modelName.optional().describe('The model for every stage, as provider/model'),
  overrides: z
    .record(z.string(), modelName)
    .default({})
    .describe('Another model for a stage, by stage name'),
  fallbacks: z
    .array(modelName)
    .default([])
    .describe('Models to try, in order, when the first one fails'),
  tools: z
    .enum(['native', 'text'])
    .default('native')
    .describe('`text` is for models that cannot call tools'),
  effort: z
    .enum(['low', 'medium', 'high'])
    .optional()
    .describe('How hard a reasoning model thinks'),
});
export type LlmSettings = z.infer<typeof llmSettings>;

const providerSettings = z.strictObject({
  base_url: z.string().optional().describe('The address, such as http://localhost:8000/v1'),
  api_key: z.string().optional().describe('The key itself'),
  api_key_env: z.string().optional().describe('The environment variable that holds the key'),
  api: z
    .enum(['chat', 'responses', 'messages'])
    .optional()
    .describe('Chat Completions, OpenAI Responses or Anthropic Messages'),
  concurrency: z.int().positive().optional().describe('The most calls at once'),
  context_window: z.int().positive().optional().describe('In tokens'),
  idle_timeout: z
    .number()
    .positive()
    .max(300)
    .optional()
    .describe('Seconds of silence after which a call is made again'),
});
export type ProviderSettings = z.infer<typeof providerSettings>;

const dollars = z.number().nonnegative();
const price = z.strictObject({
  input: dollars,
  output: dollars,
  cache_read: dollars.optional(),
  cache_write: dollars.optional(),
});
export type Price = z.infer<typeof price>;

/** Top-level keys that control access to accounts, read from the user's own settings only. */
export const modelAccess = z.object({
  providers: z
    .record(z.string(), providerSettings)
    .default({})
    .describe('Named endpoints, and changes to the built-in ones'),
  prices: z
    .record(z.string(), price)
    .default({})
    .describe('Dollars per million tokens, by provider/model'),
});
export type ModelAccess = z.infer<typeof modelAccess>;

const runnerNames = [
  'node',
  'jest',
  'vitest',
  'mocha',
  'ava',
  'tap',
  'playwright',
  'bun',
  'pytest',
  'unittest',
  'go',
  'cargo',
  'maven',
  'gradle',
  'ctest',
  'junit',
] as const;
type RunnerName = (typeof runnerNames)[number];

const otherSpellings: Record<string, RunnerName> = {
  'node:test': 'node',
  'node-test': 'node',
  django: 'unittest',
  'go test': 'go',
  'cargo test': 'cargo',
  mvn: 'maven',
};

const runnerName = z.preprocess(
  (name) =>
    typeof name === 'string' ? (otherSpellings[name.toLowerCase()] ?? name.toLowerCase()) : name,
  z.enum(runnerNames),
);
const innerPath = z
  .string()
  .regex(
    /^(?!\/)(?!(.*\/)?\.\.(\/|$)).+$/,
    'must be a relative path that stays inside the repository',
  );

const suiteFields = {
  runner: runnerName
    .optional()
    .describe('The test runner, where it cannot be told from the command or the repository'),
  command: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('The command that runs the tests, such as `npm test` or `pytest -q`'),
  report: innerPath
    .optional()
    .describe('The JUnit XML that the command writes, as a path or a glob; for any other runner'),
};

const suiteSettings = z.strictObject({
  dir: innerPath.optional().describe('The folder in which the command runs; the root by default'),
  ...suiteFields,
});
export type SuiteSettings = z.infer<typeof suiteSettings>;

/** `tests:` */
export const testSettings = z.strictObject({
  timeout: z.number().positive().default(600).describe('Seconds that one run of a suite may take'),
  setup: z
    .string()
    .optional()
    .describe('A command that prepares a clean checkout, such as a build'),
  ...suiteFields,
  suites: z
    .array(suiteSettings)
    .optional()
    .describe('Every suite of the repository, in place of detection'),
});
export type TestSettings = z.infer<typeof testSettings>;

const pathInRepository = z
  .string()
  .min(1)
  .refine(
    (path) =>
      !isAbsolute(path) && !path.split('/').some((part) => part === '..' || part === '.git'),
    {
      error: 'must be a path inside the repository, such as .env.test',
    },
  );

const grant = z.strictObject({
  ports: z
    .array(z.int().min(1).max(65535))
    .default([])
    .describe("Ports on this machine's loopback that commands may reach"),
  env: z
    .array(
      z.string().regex(/^[A-Za-z_]\w*$/, { error: "must be a variable's name, without a value" }),
    )
    .default([])
    .describe("Variables passed on from troupe's own environment"),
  files: z
    .array(pathInRepository)
    .default([])
    .describe('Ignored files or folders of the repository that commands may read'),
});
export type Grant = z.infer<typeof grant>;

/** `sandbox:`, read from flags and the user's own settings only. */
export const sandboxSettings = z.strictObject({
  mode: z
    .enum(['auto', 'none'])
    .default('auto')
    .describe('`none` runs generated code with no sandbox'),
  hosts: z
    .array(
      z
        .string()
        .refine(
          (host) =>
            /^(https?:\/\/)?[\w.-]+(:\d+)?(\/[\w./~@-]*)?$/.test(host) &&
            URL.canParse(`https://${host.replace(/^https?:../, '')}`),
          {
            error: 'must be a host or an address with no login, such as github.com',
          },
        ),
    )
    .optional()
    .describe('Hosts that the package gateway may read from, besides the registries'),
  grants: z
    .record(z.string().regex(/^~?\//, { error: "must be a repository's full path" }), grant)
    .optional()
    .describe("What commands may use beyond their worktree, by the repository's path"),
  max_disk_gb: z
    .number()
    .positive()
    .optional()
    .describe('The most that one command may write to disk; 20 unless set'),
  max_cache_gb: z
    .number()
    .positive()
    .optional()
    .describe('The size that the cache of installs is pruned to; 10 unless set'),
  max_memory_gb: z
    .number()
    .positive()
    .optional()
    .describe(
      "The most memory that one command may use; three quarters of the machine's unless set",
    ),
});
export type SandboxSettings = z.infer<typeof sandboxSettings>;

/** What a repository may set. It gives no access to the machine, and travels with the run. */
export interface ProjectSettings {
  llm: LlmSettings;
  pipeline: { mode: string; max_test_retries: number; stop_on_review_issues: boolean };
  team: { engineers: number };
  install?: string[] | undefined;
  env?: Record<string, string> | undefined;
  tests: TestSettings;
  checks: string[];
  /** No file sets `checks`, so the repository's own count. */
  detectChecks?: true;
  budget: { usd: number; tokens?: number };
  github: { repo?: string; label: string };
}

/** What only flags, the environment and the user's own file may set. It never leaves the machine. */
export interface MachineSettings extends ModelAccess {
  sandbox: SandboxSettings;
  store: { remote?: string };
  temporal: z.infer<typeof temporalSettings>;
  background: z.infer<typeof backgroundSettings>;
  notify: z.infer<typeof notifySettings>;
  mcp: z.infer<typeof mcpSettings>;
}

const stageSetting = z.union(
  [z.literal('skip'), z.strictObject({ skip: z.boolean().default(false) })],
  {
    error: "must be 'skip', or { skip: true } or { skip: false }",
  },
);

const pipelineSettings = z.strictObject({
  mode: z
    .enum(modeNames)
    .default('auto')
    .describe('The bundled pipeline to run when there is no pipeline.yaml'),
  max_test_retries: z
    .int()
    .min(0)
    .max(100)
    .default(5)
    .describe(
      'How many repairs `test_fix` may try. Inside a loop it tries one a round, unless a lead has run',
    ),
  stop_on_review_issues: z
    .boolean()
    .default(false)
    .describe('End the run as `stopped` if a review leaves a blocking finding open'),
  stages: z
    .record(z.string(), stageSetting, {
      error: "must hold lines such as 'reviewer: skip'. The list of stages goes in pipeline.yaml",
    })
    .default({})
    .describe('Stages to turn off, as in `reviewer: skip`'),
});

const teamSettings = z.strictObject({
  engineers: z.int().min(1).max(100).default(8).describe('How many engineers may work in parallel'),
});

const budgetSettings = z.strictObject({
  usd: z
    .number()
    .positive()
    .default(20)
    .describe('The run pauses rather than cost more US dollars than this'),
  tokens: z
    .int()
    .positive()
    .optional()
    .describe('The run pauses rather than use more tokens than this, cached ones included'),
});

const githubSettings = z.strictObject({
  repo: z.string().optional().describe('OWNER/NAME of the repository for --issue, --pr and watch'),
  label: z.string().default('troupe').describe('The label that asks the watcher for a run'),
});

export const projectSchema = z.object({
  llm: llmSettings.prefault({}),
  pipeline: pipelineSettings.prefault({}),
  team: teamSettings.prefault({}),
  install: z
    .array(z.string().trim().min(1))
    .optional()
    .describe('The commands that install the repository, in place of detection'),
  env: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/, { error: "must be a variable's name" }), z.string())
    .optional()
    .describe('Variables for the install, the tests and every other command; not for secrets'),
  tests: testSettings.prefault({}),
  checks: z
    .array(z.string().trim().min(1))
    .default([])
    .describe(
      "Commands that must pass too, in place of the repository's detected checks; `[]` for none",
    ),
  budget: budgetSettings.prefault({}),
  github: githubSettings.prefault({}),
});

const storeSettings = z.strictObject({
  remote: z
    .string()
    .optional()
    .describe("A git remote through which a cluster's machines share the store"),
});

const temporalSettings = z.strictObject({
  address: z
    .string()
    .optional()
    .describe(
      'HOST:PORT of a cluster to use instead of the embedded server; `TEMPORAL_ADDRESS` beats it',
    ),
  bin: z.string().optional().describe('The Temporal CLI to embed; `TROUPE_TEMPORAL_BIN` beats it'),
  trust_other_users: z
    .boolean()
    .optional()
    .describe(
      'Let an embedded server that cannot be isolated run while other users are logged in; unless set, `false` on macOS and `true` on Linux',
    ),
});

export const mcpServerSettings = z.strictObject({
  command: z.string().min(1).optional().describe('The program to start, outside the sandbox'),
  args: z.array(z.coerce.string()).optional().describe('Its arguments'),
  env: z.record(z.string(), z.coerce.string()).optional().describe('Its variables'),
  url: z.string().min(1).optional().describe('The address of a server that speaks HTTP'),
  headers: z.record(z.string(), z.string()).optional().describe('Headers to send there'),
  stages: z.array(z.string()).optional().describe('The stages that get its tools; all by default'),
  timeout: z.number().positive().optional().describe('Seconds that a call may take; 60 by default'),
});
export type McpServerSettings = z.infer<typeof mcpServerSettings>;

const mcpSettings = z.strictObject({
  servers: z
    .record(z.string(), mcpServerSettings)
    .default({})
    .describe('MCP servers whose tools agents get, by name'),
  trusted: z
    .array(z.string())
    .default([])
    .describe("The repositories' .mcp.json files to use, by the ids that runs print"),
});

const backgroundSettings = z.strictObject({
  max_runs: z.int().min(1).default(4).describe('How many detached runs may work at once'),
});

const notifySettings = z.strictObject({
  desktop: z
    .boolean()
    .default(true)
    .describe('Show a desktop notification when a detached run ends or needs you'),
  command: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('A shell command to run when any run ends or needs you; it gets the JSON as input'),
});

export const machineSchema = z.object({
  ...modelAccess.shape,
  sandbox: sandboxSettings.prefault({}),
  store: storeSettings.prefault({}),
  temporal: temporalSettings.prefault({}),
  background: backgroundSettings.prefault({}),
  notify: notifySettings.prefault({}),
  mcp: mcpSettings.prefault({}),
});

/** Every key that a settings file can hold. */
export const settingsSchema = z.object({ ...projectSchema.shape, ...machineSchema.shape });

/** What the flags of a command choose. They beat every file. */
export interface Choice {
  pipeline?: string;
  mode?: string;
  /** `--plan` */
  approveDesign?: boolean;
  model?: string;
  modelOverrides?: Record<string, string>;
  engineers?: number;
  budgetUsd?: number;
  maxTokens?: number;
  sandbox?: 'auto' | 'none';
}
