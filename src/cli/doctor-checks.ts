import { getErrorMessage, type Notify } from '../core/errors.ts';
import type { Choice, MachineSettings } from '../core/settings.ts';
import { pluralize } from '../core/text.ts';
import { openSandbox } from '../environment/sandbox/index.ts';
import { findToken } from '../github/api/access.ts';
import { checkModels } from '../models/check.ts';
import { chooseModel } from '../models/choose.ts';
import { loadMachineSettings } from '../pipeline/machine-settings.ts';
import { loadProject, type Project } from '../pipeline/project.ts';
import { connectTemporal } from '../temporal/connection.ts';
import { requireGit } from './git-version.ts';

export interface Check {
  name: string;
  /** Only `failed` keeps a run from starting. `skipped` is optional, or waits on the fix of another check. */
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  /** What was found; for a failure, with its fix. */
  detail: string;
}

type Finding = Omit<Check, 'name'>;

const secondsInDay = 86_400;
const ok = (detail: string): Finding => ({ status: 'ok', detail });

/** Tries what a run would do before its first model call. No failure hides another that can be found without it. */
export async function runChecks(choice: Choice, notify: Notify): Promise<Check[]> {
  const loading = loadProject(process.cwd(), choice);
  const project = await loading.catch(() => undefined);
  const machine = project?.machine ?? (await loadMachineSettings().catch(() => undefined));
  const findings = {
    git: requireGit().then(ok),
    settings: loading.then(describeSettings),
    sandbox: machine && checkSandbox(machine, notify),
    temporal: machine && checkTemporal(machine, notify),
    model: project && checkModel(project),
    github: checkGithub(),
  };
  return Promise.all(Object.entries(findings).map(([name, finding]) => settle(name, finding)));
}

async function settle(name: string, finding: Promise<Finding> | undefined): Promise<Check> {
  if (!finding)
    return { name, status: 'skipped', detail: 'not checked, since it depends on the settings' };
  try {
    return { name, ...(await finding) };
  } catch (error) {
    return { name, status: 'failed', detail: getErrorMessage(error) };
  }
}

function describeSettings({ plan, ownFiles, warnings }: Project): Finding {
  if (warnings.length > 0) return { status: 'warning', detail: warnings.join('\n') };
  return ok(
    ownFiles.length > 0 ? ownFiles.join(', ') : `no files here, so the ${plan.source} mode`,
  );
}

async function checkSandbox(machine: MachineSettings, notify: Notify): Promise<Finding> {
  const { kind } = await openSandbox(machine.sandbox, notify);
  return kind === 'none'
    ? { status: 'warning', detail: 'turned off: generated code runs with all your rights' }
    : ok(kind);
}

async function checkTemporal(machine: MachineSettings, notify: Notify): Promise<Finding> {
  const { client, embedded, namespace, nativeOptions, close } = await connectTemporal(
    machine.temporal,
    notify,
  );
  try {
    const { config } = await client.workflowService.describeNamespace({ namespace });
    if (embedded) return ok(`embedded server at ${nativeOptions.address}`);
    const days = Math.round(Number(config?.workflowExecutionRetentionTtl?.seconds) / secondsInDay);
    return ok(
      `cluster at ${nativeOptions.address}, namespace ${namespace}, which keeps finished runs for ${pluralize(days, 'day')}`,
    );
  } finally {
    await close();
  }
}

async function checkModel({ settings, machine }: Project): Promise<Finding> {
  const name = chooseModel(settings.llm, machine);
  await checkModels(settings.llm, machine);
  return ok(`${name} (set up; no call was made)`);
}

async function checkGithub(): Promise<Finding> {
  if (await findToken()) return ok('a token is at hand');
  return {
    status: 'skipped',
    detail: 'no GITHUB_TOKEN, which is optional: only work on GitHub needs it',
  };
}
