import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Worktree } from '../../git/worktree.ts';
import type { Sandbox, SandboxPolicy } from '../sandbox/sandbox.ts';
import { type Caller, InstallError, type Installs, toPathExport } from './installs.ts';
import { type Layer, prepareWorktree, toDigest, toRestoreCommand } from './layers.ts';
import { type Files, readInside, readWorktreeFiles } from './manifests.ts';
import {
  findNeeds,
  findTools,
  isInRepository,
  keepCheckTools,
  listFolders,
  type Need,
  toConfiguredNeed,
} from './plan.ts';
import { inFolder, type Project } from './project.ts';

export interface InstallerOptions {
  worktree: Worktree;
  commit: string;
  files: Files;
  base: SandboxPolicy;
  grantedFiles: string[];
  /** Only for an agent's checkout, whose install follows its manifests: lists the files that it has added. */
  listAdded?: (() => Promise<string[]>) | undefined;
}

const overlaySupport = new WeakMap<Sandbox, boolean>();
/** An install that troupe starts must not add a lockfile to the agent's work. */
const removeNewLockfiles = `new=; for file in package-lock.json pnpm-lock.yaml {yarn,bun,uv,poetry,Pipfile}.lock; do [ -e $file ] || new="$new $file"; done; trap 'rm -f $new' EXIT`;

/** One checkout's dependencies. It starts from the cached layers, and what changes them stays in the checkout. */
export class Installer {
  private readonly mounted: Layer[] = [];
  /** Each project in use, with the digest of the inputs that it was last installed for. */
  private readonly projects = new Map<
    string,
    { project: Project; installed?: string; note?: string | undefined }
  >();

  constructor(
    private readonly installs: Installs,
    private readonly options: InstallerOptions,
  ) {}

  /** Installs what a command uses. Returns its policy, and the shell lines that go before it. */
  async provide(
    command: string,
    isOnline: boolean,
    caller: Caller,
  ): Promise<{ policy: SandboxPolicy; prelude: string[] }> {
    const { worktree, listAdded } = this.options;
    const line = command
      .replaceAll(`${worktree.dir}/`, './')
      .replaceAll(/PATH=('[^']*'|\S)+(?<!;)/g, 'PATH=');
    const files = await this.readFiles(line);
    const { jobs } = await this.installs.readStart();
    for (const need of this.findNeeds(files, line)) {
      for (const [index, project] of need.plan({ files, jobs, isUpdate: true }).entries()) {
        const plan = (from: Files, isUpdate: boolean): Project =>
          need.plan({ files: from, jobs, isUpdate })[index] ?? project;
        const known = this.projects.get(project.id);
        const state = { ...known, project };
        this.projects.delete(project.id);
        try {
          const committed = known ? undefined : plan(this.options.files, false);
          if (committed?.id === project.id && this.isCommitted(committed)) {
            state.installed = toDigest(committed.inputs);
            state.note = await this.attach(committed, plan(this.options.files, true), caller);
          }
          if (
            listAdded &&
            state.installed !== toDigest(project.inputs) &&
            project.commands.length > 0 &&
            !(project.fetchesItself && isOnline)
          ) {
            [state.installed, state.note] = [toDigest(project.inputs), undefined];
            await this.installs.runSteps(
              project,
              `${removeNewLockfiles}\n${project.prepare ?? ''}`,
              project.commands,
              this.getPolicy(),
              caller,
            );
            state.installed = toDigest(plan(await this.readFiles(line), true).inputs);
          }
        } catch (error) {
          // An agent's command runs all the same: it may be the one that fixes the install.
          if (!(error instanceof InstallError) || (need.isCertain && !listAdded)) throw error;
          state.note = error.message.slice(-4000);
        }
        // The last to be set comes first on PATH.
        this.projects.set(project.id, state);
      }
    }
    const used = [...this.projects.values()].map(({ project }) => project);
    const tools = await this.installs.fetchTools(
      [...used.toReversed().flatMap((project) => project.tools), ...findTools(line)],
      caller,
    );
    const policy = this.getPolicy();
    return {
      policy: { ...policy, readable: [...policy.readable, ...tools] },
      prelude: [...tools.map(toPathExport), ...used.flatMap(({ activate }) => activate || [])],
    };
  }

  /** Says what did not install as planned, though commands run all the same. */
  listNotes(): string[] {
    return [...this.projects.values()].flatMap(({ note }) => note ?? []);
  }

  async listCommands(commands: string[]): Promise<string[]> {
    const projects = await this.planAll(
      commands.flatMap((command) => this.findNeeds(this.options.files, command)),
      false,
    );
    return [
      ...new Set(
        projects
          .filter(isInRepository)
          .flatMap(({ dir, commands }) => commands.map((line) => inFolder(dir, line))),
      ),
    ];
  }

  async updateLockfile(path: string, caller: Caller): Promise<Buffer> {
    const projects = await this.planAll(
      findNeeds(this.options.files, `cd '${posix.dirname(path)}' && npm python go cargo`, []),
      true,
    );
    const project = projects.find(
      ({ dir, inputs }) => dir === posix.dirname(path) && inputs.some(([input]) => input === path),
    );
    if (project?.lock)
      await this.installs.runSteps(
        project,
        project.prepare,
        [project.lock],
        this.getPolicy(),
        caller,
      );
    const content = project?.lock ? readInside(this.options.worktree.dir, path) : undefined;
    if (!content) throw new InstallError('No command is known that updates it.');
    return content;
  }

  private async planAll(needs: Need[], isUpdate: boolean): Promise<Project[]> {
    const { jobs } = await this.installs.readStart();
    return needs.flatMap((need) => need.plan({ files: this.options.files, jobs, isUpdate }));
  }

  private findNeeds(files: Files, command: string): Need[] {
    const { install } = this.installs.options.settings;
    const detected = findNeeds(files, command, this.options.grantedFiles);
    return install ? [...detected.map(keepCheckTools), toConfiguredNeed(install)] : detected;
  }

  /** Whether the commit has the project, which an agent may have only just created. */
  private isCommitted({ inputs }: Project): boolean {
    return inputs.length === 0 || inputs.some(([path]) => this.options.files.getId(path));
  }

  private async readFiles(command: string): Promise<Files> {
    const { worktree, files, listAdded } = this.options;
    if (!listAdded) return files;
    const list = (dir: string): string[] =>
      existsSync(`${join(worktree.dir, dir)}/.`)
        ? readdirSync(join(worktree.dir, dir)).map((name) => posix.join(dir, name))
        : [];
    return readWorktreeFiles(worktree.dir, files, [
      ...(await listAdded()),
      ...['.', ...listFolders(command)].flatMap(list),
    ]);
  }

  /** Puts a project's layer in the checkout, and makes again what depends on changed sources. Returns the layer's note. */
  private async attach(
    project: Project,
    update: Project,
    caller: Caller,
  ): Promise<string | undefined> {
    if (project.commands.length === 0) return undefined;
    const { worktree, commit, base } = this.options;
    const layer = await this.installs.getLayer(project, update, commit, base, caller);
    const isCurrent =
      !project.rebuild?.commands.length || layer.builtFrom === toDigest(project.rebuild.inputs);
    prepareWorktree(layer, worktree);
    const isMounted = await this.canMount(layer);
    if (isMounted && !this.mounted.some(({ folder }) => folder === layer.folder))
      this.mounted.push(layer);
    const restore = toRestoreCommand(layer, worktree, { isMounted, withGenerated: isCurrent });
    if (restore) {
      const policy = this.getPolicy();
      const limits = { timeoutSeconds: 30 * 60, signal: caller.signal };
      const { exitCode, output } = await this.installs.options.sandbox.run(
        restore,
        { ...policy, readable: [...policy.readable, layer.folder] },
        limits,
      );
      if (exitCode !== 0)
        throw new InstallError(
          `The dependencies did not install: they could not be put in the checkout.\n${output}`,
        );
    }
    if (!isCurrent)
      await this.installs.runSteps(
        project,
        undefined,
        project.rebuild?.commands ?? [],
        this.getPolicy(),
        caller,
      );
    return layer.note;
  }

  /** Overlays need bubblewrap 0.11, Linux 5.11 and a file system that allows them. Elsewhere a layer is copied. */
  private async canMount(layer: Layer): Promise<boolean> {
    const { sandbox } = this.installs.options;
    if (sandbox.kind === 'bubblewrap' && !overlaySupport.has(sandbox))
      overlaySupport.set(
        sandbox,
        (await sandbox.run('true', this.getPolicy([layer]), { timeoutSeconds: 60 })).exitCode === 0,
      );
    return overlaySupport.get(sandbox) ?? false;
  }

  private getPolicy(layers: Layer[] = this.mounted): SandboxPolicy {
    const { base, worktree } = this.options;
    const overlays = (layers.length > 0 ? ['tree', 'scratch/home'] : []).map((part, index) => {
      const work = join(worktree.folder, `overlay-${index}`);
      mkdirSync(work, { recursive: true });
      return {
        target: join(worktree.folder, part),
        work,
        layers: layers.map(({ folder }) => join(folder, part)),
      };
    });
    return {
      ...base,
      overlays,
      readable: [...base.readable, ...layers.map(({ folder }) => folder)],
    };
  }
}
