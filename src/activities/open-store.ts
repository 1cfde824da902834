import { existsSync } from 'node:fs';
import { UserError } from '../errors.ts';
import type { MachineSettings } from '../pipeline/settings.ts';
import { storeFolder } from '../workspace/run-folder.ts';
import { Store } from '../workspace/store.ts';
import type { RunSpec } from './contract.ts';

export function storeFor(
  { id, shared }: Pick<RunSpec, 'id' | 'shared'>,
  machine: MachineSettings,
): Store {
  if (shared && !machine.store.remote) {
    const advice =
      'Set store.remote in $TROUPE_HOME/config.yaml, as on the machine that started it.';
    throw new UserError(`This run is shared through a git remote. ${advice}`);
  }
  return new Store(storeFolder(id), id, shared ? machine.store.remote : undefined);
}

/** The store of a run that has been started, here or elsewhere, brought up to date. */
export async function openStore(
  run: Pick<RunSpec, 'id' | 'shared' | 'objectFormat'>,
  machine: MachineSettings,
): Promise<Store> {
  const store = storeFor(run, machine);
  if (run.shared) await store.create(run.objectFormat);
  if (!existsSync(store.dir)) {
    throw new UserError(
      `The run's store is not at ${store.dir}. To share runs between homes, set store.remote in each one's config.yaml.`,
    );
  }
  await store.refs.fetch();
  return store;
}
