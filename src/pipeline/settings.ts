import { z } from 'zod';
import {
  type LlmSettings,
  llmSettings,
  type ModelAccess,
  modelAccess,
} from '../models/settings.ts';
import { type TestSettings, testSettings } from '../runners/settings.ts';
import { type SandboxSettings, sandboxSettings } from '../workspace/sandbox/settings.ts';
import { modeNames } from './modes.ts';

/** What a repository may set. It grants no power, and travels with the run. */
export interface ProjectSettings {
  llm: LlmSettings;
  pipeline: { mode: string; max_test_retries: number; stop_on_review_issues: boolean };
  team: { engineers: number };
  tests: TestSettings;
  checks: string[];
  budget: { usd: number; tokens: number };
  github: { repo?: string; label: string };
}

/** What only flags, the environment and the user's own file may set. It never leaves the machine. */
export interface MachineSettings extends ModelAccess {
  sandbox: SandboxSettings;
  store: { remote?: string };
  temporal: { address?: string; bin?: string };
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
    .default('standard')
    .describe('The bundled pipeline to run when there is no pipeline.yaml'),
  max_test_retries: z
    .int()
    .min(0)
    .max(100)
    .default(5)
    .describe('How many repairs `test_fix` may try outside a loop'),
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
  engineers: z
    .int()
    .min(1)
    .max(100)
    .default(8)
    .describe('How many engineers may work side by side'),
});

const budgetSettings = z.strictObject({
  usd: z
    .number()
    .positive()
    .default(20)
    .describe('The run pauses once it has cost this many US dollars'),
  tokens: z
    .int()
    .positive()
    .default(5_000_000)
    .describe('The run pauses once it has used this many tokens'),
});

const githubSettings = z.strictObject({
  repo: z.string().optional().describe('OWNER/NAME of the repository for --issue, --pr and watch'),
  label: z.string().default('troupe').describe('The label that asks the watcher for a run'),
});

export const projectSchema = z.object({
  llm: llmSettings.prefault({}),
  pipeline: pipelineSettings.prefault({}),
  team: teamSettings.prefault({}),
  tests: testSettings.prefault({}),
  checks: z
    .array(z.string().trim().min(1))
    .default([])
    .describe('Commands that must pass too, such as a linter; failures go to `test_fix`'),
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
});

export const machineSchema = z.object({
  ...modelAccess.shape,
  sandbox: sandboxSettings.prefault({}),
  store: storeSettings.prefault({}),
  temporal: temporalSettings.prefault({}),
});

/** Every key that a settings file can hold. */
export const settingsSchema = z.object({ ...projectSchema.shape, ...machineSchema.shape });
