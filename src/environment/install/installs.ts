import { realpathSync } from 'node:fs';
import { rm, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { describeFullDiskError, removeFolder } from '../../core/disk.ts';
import { type Notify, PauseError, UserError } from '../../core/errors.ts';
import type { ProjectSettings } from '../../core/settings.ts';
import type { Store } from '../../git/store.ts';
import { Worktree } from '../../git/worktree.ts';
import { buildOnce, isBuilt } from '../build-once.ts';
import { makeRoomInCache } from '../cache-pruning.ts';
import { type CiStep, findTestVariables, groupByJob, readCiSteps } from '../ci.ts';
import { addHost } from '../gateway/guards.ts';
import type { Gateway } from '../gateway/index.ts';
import { createBasePolicy, type Sandbox, type SandboxPolicy } from '../sandbox/sandbox.ts';
import { quote, toExports } from '../shell-words.ts';
import type { CommandResult } from '../shell.ts';
import { Folder } from './folder.ts';
import {
  getEntryPath,
  type Layer,
  readLayer,
  relocateLayer,
  restoreLayer,
  saveLayer,
  toDigest,
} from './layers.ts';
import { isInstallInput } from './manifests.ts';
import { hasInput, type Project } from './project.ts';
import type { Tool } from './tools.ts';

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

/** What a command needs to use the installs: its policy, and the shell lines that go before it. */
export type Provision = { policy: SandboxPolicy; prelude: string[] };

/** `env` holds the variables for every command: those of CI's tests, then the settings'. */
type StartFacts = { jobs: CiStep[][]; env: Record<string, string> };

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
    return (this.facts ??= store.listFiles(start).then(async (files) => {
      const steps = await readCiSteps({ files, read: (path) => store.readFile(start, path) });
      return { jobs: groupByJob(steps), env: { ...findTestVariables(steps), ...settings.env } };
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
    const gateway = await this.openGateway();
    const { refusals, failures, ...result } = await gateway.serve(policy, (online) =>
      this.options.sandbox.run(script, online, limits),
    );
    for (const refusal of refusals) caller.warn(refusal);
    const reasons = [...refusals, ...(result.exitCode === 0 ? [] : failures)];
    const unsaid = reasons.filter((text) => !result.output.includes(text));
    return { ...result, failures, output: [result.output, ...unsaid].join('\n') };
  }

  /** Runs some of a project's commands in order. Throws if one fails. */
  async runSteps(
    project: Omit<Project, 'commands' | 'inputs'>,
    commands: string[],
    base: SandboxPolicy,
    caller: Caller,
  ): Promise<void> {
    const { policy, prelude } = await this.activate([project], base, caller);
    const script = [
      // Hooks such as husky's change git's settings, which are read-only.
      'export GIT_CONFIG="$HOME/.git-settings"',
      ...toExports((await this.readStart()).env),
      ...prelude,
      `cd ./${quote(project.dir)} || exit`,
      project.prepare,
      ...commands.map((command) => `printf '$ %s\\n' ${quote(command)}; (\n${command}\n) || exit`),
    ].join('\n');
    const refusals: string[] = [];
    const quiet = { ...caller, warn: (text: string) => refusals.push(text) };
    const { exitCode, timedOut, output, failures } = await this.runOnline(script, policy, quiet);
    // A package often looks for a prebuilt binary, and then compiles it. That needs no advice.
    const advice = exitCode === 0 ? 'The install succeeded without it' : addHost;
    for (const text of refusals) caller.warn(text.replace(addHost, advice));
    caller.signal?.throwIfAborted();
    if (exitCode === 0) return failures.forEach((text) => caller.warn(`${text}\n${advice}.`));
    // No agent can mend this, so none is paid to try.
    const fullDisk = await describeFullDiskError(output, policy.cwd);
    if (fullDisk) throw new PauseError({ kind: 'failure' }, `${fullDisk}\n${output.slice(-2000)}`);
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

  /** Fetches the projects' package managers, and puts them and the packages on PATH, the last project's first. */
  async activate(
    projects: Pick<Project, 'tools' | 'activate'>[],
    policy: SandboxPolicy,
    caller: Caller,
  ): Promise<Provision> {
    const all = projects.flatMap(({ tools = [] }) => tools.toReversed());
    const folders: string[] = [];
    for (const tool of new Map(all.map((one) => [one.name, one])).values())
      folders.push(await this.fetchTool(tool, caller));
    const prelude = [
      ...folders.map((folder) => `export PATH=${quote(join(folder, 'bin'))}:"$PATH"`),
      ...projects.flatMap(({ activate }) => activate || []),
    ];
    return { policy: { ...policy, readable: [...policy.readable, ...folders] }, prelude };
  }

  /** Returns the layer for a commit's project, which is built the first time. */
  async getLayer(
    project: Project,
    commit: string,
    policy: SandboxPolicy,
    caller: Caller,
  ): Promise<Layer> {
    const { store, start, settings, repo = store.dir } = this.options;
    const { id, tools, usesOwnCode, prepare, commands, precompile, inputs } = project;
    const { env } = await this.readStart();
    const { sources } = await this.openGateway();
    const toolchain = [id, tools, await this.readVersion(project, policy), sources];
    const script = commands.concat(precompile || []);
    const path = getEntryPath(id, [toolchain, usesOwnCode && repo, prepare, script, inputs, env]);
    // A later run builds on the layer of this run's starting commit, never on an agent's, nor on what
    // other commands or variables installed.
    const pointer = getEntryPath('latest', [toolchain, repo, settings.install, settings.env]);
    const previous = this.latest.get(id) ?? pointer;
    const changed = (await store.listChanges(start, commit)).filter(({ path }) =>
      hasInput(project, path),
    );
    const build = async (folder: string): Promise<void> => {
      caller.notify(`Installing dependencies (${describe(project)})`);
      await makeRoomInCache();
      const base = isBuilt(previous) ? readLayer(realpathSync(previous)) : undefined;
      const steps = base || changed.length > 0 ? (project.update ?? commands) : commands;
      return this.buildLayer(folder, { ...project, commands: steps }, commit, base, caller);
    };
    const layer = readLayer(await buildOnce(path, build, caller.signal));
    // What an agent's local package or patch did to the others must not outlast it.
    if (changed.every(({ path }) => isInstallInput(path))) this.latest.set(id, layer.folder);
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
      ({ path, before }) => !before || isInstallInput(path) || hasInput(project, path),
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
    if (base) await restoreLayer(relocateLayer(base, worktree), { sandbox, policy }, caller.signal);

    const { commands, fallback, precompile, rebuild } = project;
    const run = (steps: string[]): Promise<void> => this.runSteps(project, steps, policy, caller);
    let note: string | undefined;
    try {
      await run(commands);
    } catch (error) {
      if (!(error instanceof InstallError) || !fallback) throw error;
      note = `${error.message.slice(-3000)}\nThis ran instead: ${fallback.join('; ')}`;
      // Either failure may be the one that names the cause.
      await run(fallback).catch((next: unknown) => {
        if (!(next instanceof InstallError) || next instanceof OwnStepError) throw next;
        throw new InstallError(
          `${error.message}\n${next.message.replace(/.*/, 'This failed too:')}`,
        );
      });
    }
    if (precompile && sandbox.kind === 'bubblewrap')
      await this.runSteps({ ...project, prepare: '' }, [`${precompile}; true`], policy, caller);
    const builtFrom = toDigest(rebuild?.readInputs(await Folder.read(store, source)));
    await saveLayer(worktree, project, { builtFrom, note });
  }

  /** Returns the folder of a package manager, which is fetched the first time. */
  private async fetchTool({ name, install }: Tool, caller: Caller): Promise<string> {
    const inputs = [install, (await this.readStart()).env, (await this.openGateway()).sources];
    const build = async (folder: string): Promise<void> => {
      caller.notify(`Fetching ${name}`);
      const policy = createBasePolicy(folder, join(folder, 'scratch'), this.options.repo);
      await this.runSteps({ id: name, dir: '.' }, [install], policy, caller);
      await removeFolder(join(folder, 'scratch'));
    };
    return buildOnce(getEntryPath(name, inputs), build, caller.signal);
  }

  private async readVersion({ version }: Project, policy: SandboxPolicy): Promise<string> {
    const key = `${process.env.PATH}\0${version}`;
    if (version && !versions.has(key)) {
      const outside = { ...policy, cwd: '/' };
      const { output } = await this.options.sandbox.run(version, outside, { timeoutSeconds: 120 });
      versions.set(key, output);
    }
    return versions.get(key) ?? '';
  }

  private openGateway(): Promise<Gateway> {
    const { store, start, sandbox } = this.options;
    return (this.gateway ??= import('../gateway/index.ts').then(async ({ Gateway }) => {
      const root = await Folder.read(store, start);
      const modules = root.list(/(^|\/)go\.(mod|sum)$/).map(root.read, root);
      const hosts = modules
        .join('\n')
        .match(/(?<=^\t?(require )?|=> )[a-z\d.-]+\.[a-z]+(?=[/ ])/gm);
      return new Gateway(sandbox.hosts ?? [], [...new Set(hosts)]);
    }));
  }
}

function describe({ id }: Pick<Project, 'id'>): string {
  return id.replace(/ \.$/, '').replace(/ system$/, '');
}
