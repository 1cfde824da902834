import { UserError } from '../../core/errors.ts';
import { findSecretInUrl, registerSecrets } from '../../core/secrets.ts';
import type { MachineSettings } from '../../core/settings.ts';
import type { Sandbox } from '../../environment/sandbox/index.ts';
import { githubPublisher } from '../../github/publisher.ts';
import { listProviderKeys } from '../../models/secrets.ts';
import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { findProjectRoot } from '../../pipeline/project-files.ts';
import type { Session } from '../../runs/follow.ts';
import type { DescribedRun } from '../../runs/records.ts';
import { connectTemporal, mayHaveRuns } from '../../temporal/connection.ts';
import { say } from '../say.ts';

export async function openSession(machine: MachineSettings): Promise<Session> {
  registerSecrets(...listProviderKeys(machine), findSecretInUrl(machine.store.remote));
  let sandbox: Promise<Sandbox> | undefined;
  return {
    access: await connectTemporal(machine.temporal, say),
    machine,
    publisher: githubPublisher,
    sandbox: () =>
      (sandbox ??= import('../../environment/sandbox/index.ts').then(({ openSandbox }) =>
        openSandbox(machine.sandbox, say),
      )),
  };
}

/** Finds a run by what the user typed, without starting a server for a home that has none. */
export async function openRun(
  typed: string | undefined,
): Promise<{ session: Session; run: DescribedRun }> {
  const machine = await loadMachineSettings();
  const opening = (await mayHaveRuns(machine.temporal)) ? openSession(machine) : undefined;
  const [session, { findRun, latestRun, noSuchRun }] = await Promise.all([
    opening,
    import('../../runs/records.ts'),
  ]);
  if (!session) throw noSuchRun(typed);
  const { client } = session.access;
  return {
    session,
    run: await (typed === undefined
      ? latestRun(client, findProjectRoot(process.cwd()))
      : findRun(client, typed)),
  };
}

/** In `reject todo-api` the text was forgotten, and the id must not be taken for it and sent to the latest run. */
export async function expectText(
  { access }: Session,
  command: string,
  text: string,
): Promise<void> {
  const { idsMatching } = await import('../../runs/records.ts');
  // A plain word such as `yes` is an answer, even if some id starts with it.
  const mayBeWord = command === 'answer' && !text.includes('-');
  const id = (await idsMatching(access.client, text)).find((match) => match === text || !mayBeWord);
  if (id)
    throw new UserError(
      `'${text}' names a run. Add what you mean in quotes: \`troupe ${command} ${id} "…"\``,
    );
}
