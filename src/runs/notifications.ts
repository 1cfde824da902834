import { execa } from 'execa';
import type { Notify } from '../core/errors.ts';
import { toPrintableLine } from '../core/printable.ts';
import type { RunStatus } from '../core/run.ts';
import type { MachineSettings } from '../core/settings.ts';
import { getFirstLine } from '../core/text.ts';

const timeoutMilliseconds = 30_000;

/**
 * Tells the user that a run has ended or needs them. A run's text reaches the programs only as
 * arguments, variables and input, never as code.
 */
export async function announce(
  { command, desktop }: MachineSettings['notify'],
  status: RunStatus,
  notify: Notify,
): Promise<void> {
  const { id, outcome, pause, reasons, title } = status;
  // The user has just asked for these themselves.
  if (outcome === 'cancelled' || pause?.kind === 'requested') return;
  const message = toPrintableLine(getFirstLine(reasons[0] ?? title, 200));
  const env = { TROUPE_RUN: id, TROUPE_OUTCOME: outcome, TROUPE_MESSAGE: message };
  const options = { reject: false, timeout: timeoutMilliseconds, stdout: 'ignore' } as const;
  const [result] = await Promise.all([
    command && execa(command, { ...options, shell: true, env, input: JSON.stringify(status) }),
    // Where there is no desktop this fails, and there is nobody to tell.
    desktop && execa(...getDesktopCommand(formatHeading(status), message), options),
  ]);
  if (result && result.failed) notify(`notify.command failed: ${result.shortMessage}`);
}

function formatHeading({ id, outcome, base }: RunStatus): string {
  if (outcome === 'paused') return `troupe: ${id} needs you`;
  if (outcome === 'running') return `troupe: ${id} was interrupted`;
  return `troupe: ${id} is ${base?.state === 'merged' ? 'merged' : outcome}`;
}

function getDesktopCommand(heading: string, message: string): [string, string[]] {
  if (process.platform === 'darwin') {
    const show = 'display notification (item 2 of argv) with title (item 1 of argv)';
    return ['osascript', ['-e', 'on run argv', '-e', show, '-e', 'end run', heading, message]];
  }
  // The body of a notification is markup.
  const body = message.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return ['notify-send', ['--app-name=troupe', '--', heading, body]];
}
