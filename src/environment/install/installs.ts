import { existsSync, realpathSync } from 'node:fs';
import { rm, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { removeFolder } from '../../core/disk.ts';
import { type Notify, UserError } from '../../core/errors.ts';
import type { ProjectSettings } from '../../core/settings.ts';
import type { Store } from '../../git/store.ts';
import { Worktree } from '../../git/worktree.ts';
import { type CiStep, groupByJob, readCiSteps } from '../ci.ts';
import { addHost } from '../gateway/guards.ts';
import type { Gateway } from '../gateway/index.ts';
import { createBasePolicy, type Sandbox, type SandboxPolicy } from '../sandbox/sandbox.ts';
import type { CommandResult } from '../shell.ts';
import { buildOnce } from './build-once.ts';
import {
  getEntryPath,
  type Layer,
  readLayer,
  saveLayer,
  toDigest,
  toRestoreCommand,
} from './layers.ts';
import { type Files, isInstallInput, readCommitFiles } from './manifests.ts';
import { type Project, quote, toExports, type Tool } from './project.ts';

export interface InstallsOptions {
  store: Store;
  sandbox: Sandbox;
  /** The user's repository: the key for grants, and the source of granted files. */
  repo: string | undefined;
  settings: Pick<ProjectSettings, 'install' | 'env'>;
  /** The commit that the run started from. No agent has written any of it. */
  start: string;
  /** Returns the policy for commands in a worktree that holds `commit`. */
  createPolicy(worktree: Worktree, commit: string): Promise<SandboxPolicy>;
}

export interface Caller {
  notify: Notify;
  warn: Notify;
  signal?: AbortSignal | undefined;
}

/** An install that failed in a way that an agent may be able to fix. The message holds its whole output. */
export class InstallError extends Error {}
/** A step that builds the repository's own code failed, so the cause is likely in that code. */
class OwnStepError extends InstallError {}

/** `env` holds the variables for every command: those of CI's tests, then the settings'. */
type StartFacts = { files: Files; jobs: CiStep[][]; env: Record<string, string> };

const timeoutSeconds = 30 * 60;
const versions = new Map<string, string>();

/** One run's installs. It builds each once, in the cache, from files that the checkouts cannot change. */
export class Installs {
  private facts: Promise<StartFacts> | undefined;
  private gateway: Promise<Gateway> | undefined;
  /** The layer of each project that the next one is built on. */
  private readonly latest = new Map<string, string>();

  constructor(readonly options: InstallsOptions) {}

  readStart(): Promise<StartFacts> {
    const { store, start, settings } = this.options;
    return (this.facts ??= readCommitFiles(store, start).then(async (files) => {
      const steps = await readCiSteps({
        files: files.paths,
        read: (path) => store.readFile(start, path),
      });
      return {
        files,
        jobs: groupByJob(steps),
        env: { ...steps.find(({ kind }) => kind === 'test')?.env, ...settings.env },
      };
    }));
  }

  /** Runs a command with the gateway. `failures` are the registries that gave no answer. */
  async runOnline(
    script: string,
    policy: SandboxPolicy,
    caller: Caller,
    seconds: number = timeoutSeconds,
  ): Promise<CommandResult & { failures: Set<string> }> {
    const limits = { timeoutSeconds: seconds, signal: caller.signal };
    const { refusals, failures, ...result } = await (
      await this.openGateway()
    ).serve(policy, (online) => this.options.sandbox.run(script, online, limits));
    for (const refusal of refusals) caller.warn(refusal);
    const reasons = [...refusals, ...(result.exitCode === 0 ? [] : failures)].filter(
      (text) => !result.output.includes(text),
    );
    return { ...result, failures, output: [result.output, ...reasons].join('\n') };
  }

  /** Runs some of a project's commands in order, after `prepare`. Throws if one fails. */
  async runSteps(
    project: Project,
    prepare: string | undefined,
    commands: string[],
    policy: SandboxPolicy,
    caller: Caller,
  ): Promise<void> {
    const tools = await this.fetchTools(project.tools, caller);
    const script = [
      // Hooks such as husky's change git's settings, which are read-only.
      'export GIT_CONFIG="$HOME/.git-settings"',
      ...[
        ...toExports((await this.readStart()).env),
        ...tools.map(toPathExport),
        project.activate,
        `cd ./${quote(project.dir)} || exit`,
        prepare,
      ],
      ...commands.map((command) => `printf '$ %s\\n' ${quote(command)}; (\n${command}\n) || exit`),
    ];
    const refusals: string[] = [];
    const { exitCode, timedOut, output, failures } = await this.runOnline(
      script.join('\n'),
      { ...policy, readable: [...policy.readable, ...tools] },
      { ...caller, warn: (refusal) => refusals.push(refusal) },
    );
    // A package often looks for a prebuilt binary, and then compiles it. That needs no advice.
    for (const text of refusals)
      caller.warn(
        exitCode === 0 ? text.replace(addHost, 'The install succeeded without it') : text,
      );
    caller.signal?.throwIfAborted();
    if (exitCode === 0) return;
    if (failures.size > 0)
      throw new UserError(
        `The package registry could not be reached. Check the network and your registry settings.\n${output.trim().slice(-4000)}`,
      );
    const missing = /: (go|cargo|mvn|gradle|npm|python3): command not found/.exec(output)?.[1];
    if (missing)
      throw new UserError(
        `This repository needs \`${missing}\`, which is not on PATH. Install it, then try again.`,
      );
    const ending = `did not install${timedOut ? ' in time' : ''}.\n${output.trim()}`;
    const failed = commands.findLast((command) => output.includes(`$ ${command}\n`)) ?? '';
    throw project.rebuild?.commands.includes(failed)
      ? new OwnStepError(`The repository's own step \`${failed}\` failed, so the project ${ending}`)
      : new InstallError(`The dependencies (${describe(project)}) ${ending}`);
  }

  /** Returns the folder of each package manager, which is fetched the first time. The first of a name counts. */
  async fetchTools(tools: Tool[], caller: Caller): Promise<string[]> {
    const folders: string[] = [];
    for (const { name, install } of tools.filter(
      (tool, index) => index === tools.findIndex((other) => other.name === tool.name),
    )) {
      const build = async (folder: string): Promise<void> => {
        caller.notify(`Fetching ${name}`);
        const policy = createBasePolicy(folder, join(folder, 'scratch'), this.options.repo);
        await this.runSteps(
          { id: name, dir: '.', tools: [], commands: [], inputs: [] },
          undefined,
          [install],
          policy,
          caller,
        );
        await removeFolder(join(folder, 'scratch'));
      };
      const { env } = await this.readStart();
      folders.push(
        await buildOnce(
          getEntryPath(name, [install, env, (await this.openGateway()).sources]),
          build,
          caller.signal,
        ),
      );
    }
    return folders;
  }

  /** Returns the layer for a commit's project. `update` is the same project, planned as an update. */
  async getLayer(
    project: Project,
    update: Project,
    commit: string,
    policy: SandboxPolicy,
    caller: Caller,
  ): Promise<Layer> {
    const { store, start, settings, repo = store.dir } = this.options;
    const { env } = await this.readStart();
    const toolchain = [
      project.id,
      project.tools,
      await this.readVersion(project, policy),
      (await this.openGateway()).sources,
    ];
    const path = getEntryPath(project.id, [
      toolchain,
      project.usesOwnCode && repo,
      project.prepare,
      project.commands,
      project.inputs,
      env,
    ]);
    // A later run builds on the layer of this run's starting commit, never on an agent's, nor on what
    // other commands or variables installed.
    const pointer = getEntryPath('latest', [toolchain, repo, settings.install, settings.env]);
    const changed = (await store.listChanges(start, commit)).filter((change) =>
      project.inputs.some(([input]) => input === change.path),
    );
    const previous = this.latest.get(project.id) ?? pointer;
    const build = async (folder: string): Promise<void> => {
      caller.notify(`Installing dependencies (${describe(project)})`);
      const base = existsSync(previous) ? readLayer(realpathSync(previous)) : undefined;
      await this.buildLayer(
        folder,
        base || changed.length > 0 ? update : project,
        commit,
        base,
        caller,
      );
    };
    const layer = readLayer(await buildOnce(path, build, caller.signal));
    // What an agent's local package or patch did to the others must not outlast it.
    if (changed.every((change) => isInstallInput(change.path)))
      this.latest.set(project.id, layer.folder);
    // Another run may be doing the same.
    if (changed.length === 0)
      await rm(pointer, { force: true })
        .then(() => symlink(basename(layer.folder), pointer))
        .catch(() => undefined);
    return layer;
  }

  /**
   * Installs in a checkout of the starting commit with the new files and the manifests of `commit`.
   * So the code that the install hooks run is the user's, whatever agents have done to it since.
   */
  private async buildLayer(
    folder: string,
    project: Project,
    commit: string,
    base: Layer | undefined,
    caller: Caller,
  ): Promise<void> {
    const { store, start, sandbox, createPolicy } = this.options;
    const all = await store.listChanges(start, commit);
    const taken = all.filter(
      ({ path, before }) =>
        !before || isInstallInput(path) || project.inputs.some(([input]) => input === path),
    );
    const tree = await store.editTree(
      start,
      taken.flatMap(({ before }) => before ?? []),
      taken.flatMap(({ after }) => after ?? []),
    );
    const source = await store.commit(tree, [start], 'Install\n');
    const worktree = new Worktree(store, folder);
    await worktree.checkOut(source);
    const policy = await createPolicy(worktree, source);
    policy.env.TROUPE_SHARED_INSTALL = '1';
    if (base) {
      const restore = toRestoreCommand(base, worktree, { isMounted: false, withGenerated: false });
      await sandbox.run(
        restore,
        { ...policy, readable: [...policy.readable, base.folder] },
        { timeoutSeconds, signal: caller.signal },
      );
    }
    let note: string | undefined;
    await this.runSteps(project, project.prepare, project.commands, policy, caller).catch(
      async (error: unknown) => {
        if (!(error instanceof InstallError) || !project.fallback) throw error;
        note = `${error.message.slice(-3000)}\nThis ran instead: ${project.fallback.join('; ')}`;
        await this.runSteps(project, project.prepare, project.fallback, policy, caller).catch(
          (second) => Promise.reject(second instanceof OwnStepError ? second : error),
        );
      },
    );
    if (project.precompile && sandbox.kind === 'bubblewrap') {
      const command = `${project.precompile.command}; true`;
      await this.runSteps(project, undefined, [command], policy, caller);
    }
    await saveLayer(worktree, project, {
      builtFrom: taken.length === all.length ? toDigest(project.rebuild?.inputs) : '',
      note,
    });
  }

  private async readVersion({ version }: Project, policy: SandboxPolicy): Promise<string> {
    const key = `${process.env.PATH}\0${version}`;
    if (version && !versions.has(key))
      versions.set(
        key,
        (await this.options.sandbox.run(version, { ...policy, cwd: '/' }, { timeoutSeconds: 120 }))
          .output,
      );
    return versions.get(key) ?? '';
  }

  private openGateway(): Promise<Gateway> {
    return (this.gateway ??= Promise.all([import('../gateway/index.ts'), this.readStart()]).then(
      ([{ Gateway }, { files }]) => {
        const modules = files.paths
          .filter((path) => /(^|\/)go\.(mod|sum)$/.test(path))
          .map(files.read)
          .join('\n');
        return new Gateway(this.options.sandbox.hosts ?? [], [
          ...new Set(modules.match(/(?<=^\t?(require )?|=> )[a-z\d.-]+\.[a-z]+(?=[/ ])/gm)),
        ]);
      },
    ));
  }
}

export function toPathExport(folder: string): string {
  return `export PATH=${quote(join(folder, 'bin'))}:"$PATH"`;
}

function describe({ id }: Project): string {
  return id.replace(/ \.$/, '').replace(/ system$/, '');
}
