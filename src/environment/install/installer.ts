import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readInside } from '../../core/disk.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { CiStep } from '../ci.ts';
import type { Sandbox, SandboxPolicy } from '../sandbox/sandbox.ts';
import { goLibrary } from './compiled.ts';
import type { Folder } from './folder.ts';
import { type Caller, InstallError, type Installs, type Provision } from './installs.ts';
import { type Layer, prepareWorktree, relocateLayer, restoreLayer, toDigest } from './layers.ts';
import { addScripts, listFolders, planConfigured, planDetected } from './plan.ts';
import { hasInput, inFolder, type Project } from './project.ts';
import { findMissingTools } from './tools.ts';

export interface InstallerOptions {
  installs: Installs;
  worktree: Worktree;
  commit: string;
  /** The commit's files. */
  root: Folder;
  jobs: CiStep[][];
  base: SandboxPolicy;
  grantedFiles: string[];
  /** Only for an agent's checkout, whose install follows its manifests: lists the files that it has added. */
  listAdded?: (() => Promise<string[]>) | undefined;
}

/** A project in use, with the digest of the inputs that it was last installed for. */
type Installed = { project: Project; digest?: string; note?: string | undefined };

const overlaySupport = new WeakMap<Sandbox, boolean>();
/** An install that troupe starts must not add a lockfile to the agent's work. */
const removeNewLockfiles = `new=; for file in package-lock.json pnpm-lock.yaml {yarn,bun,uv,poetry,Pipfile}.lock; do [ -e $file ] || new="$new $file"; done; trap 'rm -f $new' EXIT`;

/** One checkout's dependencies. It starts from the cached layers, and what changes them stays in the checkout. */
export class Installer {
  private readonly mounted = new Set<string>();
  private readonly projects = new Map<string, Installed>();

  constructor(private readonly options: InstallerOptions) {}

  /** Installs what a command uses. */
  async provide(command: string, isOnline: boolean, caller: Caller): Promise<Provision> {
    const { installs, worktree, root, listAdded } = this.options;
    const line = command
      .replaceAll(`${worktree.dir}/`, './')
      .replaceAll(/PATH=('[^']*'|\S)+(?<!;)/g, 'PATH=');
    const current = await this.readFiles(line);
    for (const project of this.plan(current, line)) {
      const { id, commands, update = commands } = project;
      const replan = (from: Folder): Project | undefined =>
        from === current
          ? project
          : this.plan(from, addScripts(current, line)).find((other) => other.id === id);
      const known = this.projects.get(id);
      const state = { ...known, project };
      this.projects.delete(id);
      try {
        // A project that an agent has only just created has no layer, unless no file decides it.
        const committed = !known && (replan(root) ?? (project.inputs.length === 0 && project));
        if (committed) {
          state.digest = toDigest(committed.inputs);
          state.note = await this.attach(committed, caller);
        }
        const isOutdated = listAdded && state.digest !== toDigest(project.inputs);
        if (isOutdated && commands.length > 0 && !(project.fetchesItself && isOnline)) {
          [state.digest, state.note] = [toDigest(project.inputs), undefined];
          const prepare = `${removeNewLockfiles}\n${project.prepare ?? ''}`;
          await installs.runSteps({ ...project, prepare }, update, this.getPolicy(), caller);
          state.digest = toDigest(replan(await this.readFiles(line))?.inputs);
        }
      } catch (error) {
        // An agent's command runs all the same: it may be the one that fixes the install.
        if (!(error instanceof InstallError && (project.isOptional || listAdded))) throw error;
        state.note = error.message.slice(-4000);
      }
      // The last to be set comes first on PATH.
      this.projects.set(id, state);
    }
    const used = [...this.projects.values()].map(({ project }) => project);
    const tools = findMissingTools(line);
    return installs.activate([{ tools }, ...used], this.getPolicy(), caller);
  }

  /** Says what did not install as planned, though commands run all the same. */
  listNotes(): string[] {
    return [...this.projects.values()].flatMap(({ note }) => note ?? []);
  }

  listCommands(lines: string[]): string[] {
    const steps = lines
      .flatMap((line) => this.plan(this.options.root, line))
      .filter(({ id }) => id !== goLibrary.id)
      .flatMap(({ dir, commands }) => commands.map((command) => inFolder(dir, command)));
    return [...new Set(steps)];
  }

  async updateLockfile(path: string, caller: Caller): Promise<Buffer> {
    const { installs, worktree, root, jobs } = this.options;
    const dir = posix.dirname(path);
    const projects = planDetected(root, `cd '${dir}' && npm python go cargo`, jobs);
    const project = projects.find((one) => one.dir === dir && hasInput(one, path));
    if (project?.lock) await installs.runSteps(project, [project.lock], this.getPolicy(), caller);
    const content = project?.lock && readInside(worktree.dir, path);
    if (!content) throw new InstallError('No command is known that updates it.');
    return content;
  }

  private plan(root: Folder, line: string): Project[] {
    const { installs, jobs, grantedFiles } = this.options;
    const { install } = installs.options.settings;
    const detected = planDetected(root, line, jobs, grantedFiles);
    if (!install) return detected;
    // The setting seldom covers the tools of a check.
    const forChecks = detected.filter(({ isForCheck }) => isForCheck);
    return [
      ...forChecks.map((one) => ({ ...one, isOptional: true })),
      ...planConfigured(root, install),
    ];
  }

  private async readFiles(command: string): Promise<Folder> {
    const { worktree, root, listAdded } = this.options;
    if (!listAdded) return root;
    const listed = ['.', ...listFolders(command)]
      .filter((dir) => existsSync(`${join(worktree.dir, dir)}/.`))
      .flatMap((dir) => readdirSync(join(worktree.dir, dir)).map((name) => posix.join(dir, name)));
    return root.withChanges(worktree.dir, [...(await listAdded()), ...listed]);
  }

  /** Puts a project's layer in the checkout, and makes again what depends on changed sources. Returns the layer's note. */
  private async attach(project: Project, caller: Caller): Promise<string | undefined> {
    if (project.commands.length === 0) return undefined;
    const { installs, worktree, commit, root, base } = this.options;
    const { sandbox } = installs.options;
    const layer = await installs.getLayer(project, commit, base, caller);
    const isCurrent = layer.builtFrom === toDigest(project.rebuild?.readInputs(root));
    const rebuild = isCurrent ? [] : (project.rebuild?.commands ?? []);
    prepareWorktree(layer, worktree);
    const isMounted = await this.canMount(layer);
    const folders = relocateLayer(layer, worktree);
    for (const folder of isMounted ? folders : []) this.mounted.add(folder);
    const parts = { isMounted, withGenerated: rebuild.length === 0 };
    const where = { sandbox, policy: this.getPolicy() };
    const failure = await restoreLayer(folders, where, caller.signal, parts);
    if (failure !== undefined)
      throw new InstallError(
        `The dependencies did not install: they could not be put in the checkout.\n${failure}`,
      );
    if (rebuild.length > 0) await installs.runSteps(project, rebuild, this.getPolicy(), caller);
    return layer.note;
  }

  /** Overlays need bubblewrap 0.11, Linux 5.11 and a file system that allows them. Elsewhere a layer is copied. */
  private async canMount({ folder }: Layer): Promise<boolean> {
    const { sandbox } = this.options.installs.options;
    if (sandbox.kind === 'bubblewrap' && !overlaySupport.has(sandbox)) {
      const trial = await sandbox.run('true', this.getPolicy([folder]), { timeoutSeconds: 60 });
      overlaySupport.set(sandbox, trial.exitCode === 0);
    }
    return overlaySupport.get(sandbox) ?? false;
  }

  private getPolicy(folders: string[] = [...this.mounted]): SandboxPolicy {
    const { base, worktree } = this.options;
    const overlays = (folders.length > 0 ? ['tree', 'scratch/home'] : []).map((part, index) => {
      const work = join(worktree.folder, `overlay-${index}`);
      mkdirSync(work, { recursive: true });
      const layers = folders.map((folder) => join(folder, part));
      return { target: join(worktree.folder, part), work, layers };
    });
    return { ...base, overlays, readable: [...base.readable, ...folders] };
  }
}
