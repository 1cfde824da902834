import type { RunSpec } from './run.ts';
import type { ProjectSettings } from './settings.ts';

/**
 * How a repository is installed and tested, as the setup agent found. It holds nothing that the
 * repository's own config.yaml could not, so it gives no access to the machine.
 */
export interface SetupCommands {
  /** Absent where the detected install serves. */
  install?: string[] | undefined;
  test: string[];
  /** They count beside the detected checks. */
  checks: string[];
  env: Record<string, string>;
}

/** Whether the settings say how to install or test, so that no agent may say otherwise. */
export function hasOwnCommands(settings: ProjectSettings): boolean {
  return settings.install !== undefined || hasOwnSuites(settings);
}

/** Returns the run with the commands in its settings. What the user has set stays. */
export function applySetup(run: RunSpec, setup: SetupCommands | undefined): RunSpec {
  if (!setup) return run;
  const { settings } = run;
  const suites = setup.test.map((command) => ({ command }));
  const env = { ...setup.env, ...settings.env };
  return {
    ...run,
    settings: {
      ...settings,
      install: settings.install ?? setup.install,
      env: Object.keys(env).length > 0 ? env : undefined,
      tests: hasOwnSuites(settings) ? settings.tests : { ...settings.tests, suites },
      checks: settings.detectChecks ? setup.checks : settings.checks,
    },
  };
}

function hasOwnSuites({ tests: { command, runner, report, suites } }: ProjectSettings): boolean {
  return [command, runner, report, suites].some((value) => value !== undefined);
}
