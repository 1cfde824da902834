import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import type { ShellOptions } from '../shell.ts';
import { cargoNeeds } from './cargo.ts';
import { type Ecosystem, InstallError, type Need, type Provision } from './ecosystem.ts';
import { goNeeds } from './go.ts';
import { Installer } from './installer.ts';
import { mavenNeeds } from './maven/index.ts';
import { nodeNeeds } from './node/index.ts';
import { pythonNeeds } from './python/index.ts';
import { Tree } from './tree.ts';

/** `usersOwn` is the folder that, if the user grants it, takes the place of troupe's install. */
const ecosystems: { needs: Ecosystem; usersOwn?: string }[] = [
  { needs: nodeNeeds, usersOwn: 'node_modules' },
  { needs: pythonNeeds, usersOwn: '.venv' },
  { needs: goNeeds },
  { needs: cargoNeeds },
  { needs: mavenNeeds },
];

/** One shell's dependencies, brought up to date before each command. */
export class Dependencies {
  /** Why each need that is not essential failed. It is tried again only once its manifest has changed. */
  private readonly failures = new Map<
    string,
    { manifestText: string | undefined; message: string }
  >();

  constructor(
    private readonly shell: ShellOptions,
    private readonly grantedFiles: string[],
  ) {}

  /** Installs what the manifests ask for, unless the cache has it. Throws if an essential need fails. */
  async provide(command: string, signal: AbortSignal | undefined): Promise<Provision[]> {
    const { sandbox, dir, scratch, repo, manifests, notify } = this.shell;
    const tree = new Tree(dir, await manifests(), repo);
    const job = { tree, installer: new Installer(sandbox, notify, signal), command, scratch };
    for (const [manifest, { manifestText }] of this.failures) {
      if (tree.read(manifest) !== manifestText) this.failures.delete(manifest);
    }

    const provisions: Provision[] = [];
    for (const { needs, usersOwn } of ecosystems) {
      if (usersOwn && this.grantedFiles.includes(usersOwn))
        provisions.push({ path: [join(dir, usersOwn, 'bin')] });
      else for (const need of needs(job)) provisions.push(await this.meet(need, tree));
    }
    return provisions;
  }

  /** What did not install, though commands ran without it. */
  notes(): string[] {
    return [...this.failures.values()].map(({ message }) => message);
  }

  private async meet({ manifest, essential, provide }: Need, tree: Tree): Promise<Provision> {
    if (!essential && this.failures.has(manifest)) return {};
    try {
      return await provide();
    } catch (error) {
      if (!(error instanceof InstallError || error instanceof UserError)) throw error;
      error.message = `The dependencies of ${manifest} did not install.\n${error.message}`;
      if (essential) throw error;
      this.failures.set(manifest, { manifestText: tree.read(manifest), message: error.message });
      return {};
    }
  }
}
