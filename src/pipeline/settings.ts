import type { GithubSettings } from '../github/settings.ts';
import type { LlmSettings, ModelAccess } from '../models/settings.ts';
import type { TestSettings } from '../runners/settings.ts';
import type { SandboxSettings } from '../workspace/sandbox/settings.ts';

/** What a repository may set. It grants no power, and travels with the run. */
export interface ProjectSettings {
  llm: LlmSettings;
  pipeline: { mode: string; max_test_retries: number; stop_on_review_issues: boolean };
  team: { engineers: number };
  tests: TestSettings;
  checks: string[];
  budget: { usd: number; tokens: number };
  github: GithubSettings;
}

/** What only flags, the environment and the user's own file may set. It never leaves the machine. */
export interface MachineSettings extends ModelAccess {
  sandbox: SandboxSettings;
  store: { remote?: string };
  temporal: { address?: string; bin?: string };
}
