import { getErrorMessage, type Notify } from '../core/errors.ts';
import { toPrintable } from '../core/printable.ts';
import type { Choice, MachineSettings } from '../core/settings.ts';
import { pluralize } from '../core/text.ts';
import { openSandbox } from '../environment/sandbox/index.ts';
import { testSandbox } from '../environment/sandbox/self-test.ts';
import { getRunsFolder } from '../git/run-folder.ts';
import { requireGit } from '../git/version.ts';
import { findToken } from '../github/api/access.ts';
import { checkModels, chooseModel } from '../models/choose.ts';
import { loadMachineSettings } from '../pipeline/config/layers.ts';
import { loadProject, type Project } from '../pipeline/project.ts';
import { connectTemporal } from '../temporal/connection.ts';
import { getEmbeddedServerPrivacy } from '../temporal/embedded-server.ts';
import { callGithub, callModels } from './doctor-live.ts';
import { checkDisk } from './doctor-disk.ts';
import { exitCodes, printNotice } from './output.ts';
import { getCommandName, insertCommandName } from './view/command-name.ts';
import { createPainter, type Style } from './view/terminal.ts';

interface Check {
  name: string;
  /**
   * Only `failed` keeps a run from starting. `skipped` is optional, or waits on the fix of another
   * check.
   */
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  /** What was found; for a failure, with its fix. */
  detail: string;
}

type Finding = Omit<Check, 'name'>;

const secondsInDay = 86_400;
const pass = (detail: string): Finding => ({ status: 'ok', detail });

interface Options {
  model?: string;
  sandbox?: 'auto' | 'none';
  json?: boolean;
  live?: boolean;
}

const marks: Record<Check['status'], [Style, string]> = {
  ok: ['green', '✓'],
  warning: ['yellow', '!'],
  failed: ['red', '✗'],
  skipped: ['dim', '–'],
};

export async function doctor({ json, live = false, ...choice }: Options): Promise<void> {
  const checks = await runChecks(choice, live, printNotice);
  const ready = checks.every((check) => check.status !== 'failed');
  console.log(json ? JSON.stringify({ ready, checks }, null, 2) : describe(checks));
  if (!ready) process.exitCode = exitCodes.refused;
}

/**
 * Tries what a run would do before its first model call. No failure hides another that can be found
 * without it.
 */
async function runChecks(choice: Choice, live: boolean, notify: Notify): Promise<Check[]> {
  const loading = loadProject(process.cwd(), choice);
  const project = await loading.catch(() => undefined);
  const machine = project?.machine ?? (await loadMachineSettings().catch(() => undefined));
  const findings = {
    git: requireGit().then(pass),
    settings: loading.then(describeSettings),
    disk: checkDisk(machine?.sandbox.max_cache_gb),
    sandbox: machine && checkSandbox(machine, notify),
    temporal: machine && checkTemporal(machine, notify),
    model: project && checkModel(project, live, notify),
    github: live ? callGithub(notify) : checkGithub(),
  };
  return Promise.all(Object.entries(findings).map(([name, finding]) => toCheck(name, finding)));
}

async function toCheck(name: string, finding: Promise<Finding> | undefined): Promise<Check> {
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
  return pass(
    ownFiles.length > 0 ? ownFiles.join(', ') : `no files here, so the ${plan.source} mode`,
  );
}

async function checkSandbox(machine: MachineSettings, notify: Notify): Promise<Finding> {
  const sandbox = await openSandbox(machine.sandbox, notify);
  const { kind } = sandbox;
  if (kind === 'none')
    return { status: 'warning', detail: 'turned off: generated code runs with all your rights' };
  const { leaks, failures, tools } = await testSandbox(sandbox, getRunsFolder());
  if (leaks.length > 0) {
    const detail = `The sandbox (${kind}) is not safe here. A command could ${leaks.join(', and ')}. Run troupe on another machine, and report this.`;
    return { status: 'failed', detail };
  }
  const proof = `${kind} refused a read, a write and a connection, and ran ${tools.join(', ') || 'no toolchain'}`;
  return {
    status: failures.length > 0 ? 'warning' : 'ok',
    detail: [proof, ...failures].join('\n'),
  };
}

async function checkTemporal(machine: MachineSettings, notify: Notify): Promise<Finding> {
  const { client, embedded, namespace, nativeOptions, close } = await connectTemporal(
    machine.temporal,
    notify,
  );
  try {
    const { config } = await client.workflowService.describeNamespace({ namespace });
    if (embedded) return describeEmbeddedServer(nativeOptions.address);
    const days = Math.round(Number(config?.workflowExecutionRetentionTtl?.seconds) / secondsInDay);
    return pass(
      `cluster at ${nativeOptions.address}, namespace ${namespace}, which keeps finished runs for ${pluralize(days, 'day')}`,
    );
  } finally {
    await close();
  }
}

function describeEmbeddedServer(address: string | undefined): Finding {
  const server = `embedded server at ${address}`;
  const privacy = getEmbeddedServerPrivacy();
  if (privacy === 'isolated') return pass(`${server}, for your user only`);
  if (privacy === 'stops-for-other-users')
    return pass(`${server}, which stops if another user logs in`);
  const fix =
    process.platform === 'linux'
      ? 'Once the sandbox works, `troupe server stop` makes the next one private.'
      : 'Without `temporal.trust_other_users`, and after `troupe server stop`, it runs only while you are alone.';
  return { status: 'warning', detail: `${server}, open to other users of this machine. ${fix}` };
}

async function checkModel(
  { settings, machine }: Project,
  live: boolean,
  notify: Notify,
): Promise<Finding> {
  const name = chooseModel(settings.llm, machine);
  await checkModels(settings.llm, machine);
  if (live) return callModels(settings.llm, machine, notify);
  return pass(`${name} (set up; no call was made)`);
}

async function checkGithub(): Promise<Finding> {
  if (await findToken()) return pass('a token is available');
  return {
    status: 'skipped',
    detail: 'no GITHUB_TOKEN, which is optional: only work on GitHub needs it',
  };
}

function describe(checks: Check[]): string {
  const paint = createPainter(process.stdout);
  const width = Math.max(...checks.map((check) => check.name.length));
  const summary = checks.map(({ name, status, detail }) => {
    const text = status === 'failed' ? 'see below' : indent(detail, width + 4);
    return `${paint(...marks[status])} ${name.padEnd(width)}  ${text}`;
  });

  const failed = checks.filter((check) => check.status === 'failed');
  const fixes = failed.map(({ name, detail }) => `${paint('bold', name)}\n  ${indent(detail, 2)}`);
  const verdict =
    fixes.length === 0
      ? `Ready. Start with: ${getCommandName()} run "WHAT TO BUILD"`
      : `A run cannot start until ${fixes.length === 1 ? 'this is' : `these ${fixes.length} are`} fixed:`;
  return [summary.join('\n'), verdict, ...fixes].join('\n\n');
}

function indent(detail: string, columns: number): string {
  return insertCommandName(toPrintable(detail)).replaceAll('\n', `\n${' '.repeat(columns)}`);
}
