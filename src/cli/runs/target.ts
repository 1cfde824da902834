import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { isWithin, packageRoot, troupeHome } from '../../paths.ts';
import type { Project } from '../../pipeline/project.ts';
import { findRepository, type Repository, uncommittedPaths } from '../../workspace/repository.ts';
import type { RunFlags } from './flags.ts';

/** An existing repository, or the folder for a new one. */
export type Destination = { repository: Repository } | { newAt: string };

const mostListed = 10;

export async function destinationOf(flags: RunFlags, id: string): Promise<Destination> {
  if (flags.new !== undefined) return newRepositoryAt(flags.new);
  if (flags.repo !== undefined) {
    const repository = statSync(flags.repo, { throwIfNoEntry: false })?.isDirectory() && (await findRepository(flags.repo));
    if (!repository) throw new UserError(`${flags.repo} is not a git repository. To start one there, use --new in place of --repo.`);
    return { repository };
  }
  const repository = await findRepository(process.cwd());
  if (repository?.root === realpathSync(packageRoot)) return newRepositoryAt(join(repository.root, 'workspace', id));
  return repository ? { repository } : newRepositoryAt(join('workspace', id));
}

export function newRepositoryAt(dir: string): Destination {
  const existing = statSync(dir, { throwIfNoEntry: false });
  if (existing && (!existing.isDirectory() || readdirSync(dir).length > 0)) {
    throw new UserError(`${dir} is not an empty folder, so no new repository can go there. Choose another, or use --repo to work on it.`);
  }
  return { newAt: resolve(dir) };
}

/** The uncommitted paths to take along. Work that the flags neither take nor leave is an error. */
export async function workToInclude(destination: Destination, flags: RunFlags, project: Project): Promise<string[]> {
  if ('newAt' in destination) {
    if (flags.include) throw new UserError('--include takes uncommitted work from an existing repository, and this run makes a new one.');
    return [];
  }
  const { root } = destination.repository;
  const asked = (flags.include ?? []).map((path) => pathInRepository(path, root));
  if (flags.fromHead && asked.length === 0) return [];

  const own = ownPaths(root, flags, project);
  const uncommitted = await uncommittedPaths(destination.repository);
  // `--include .` does not mean troupe's own files, which are taken only by name.
  const isOwn = (path: string): boolean => own.some((folder) => isUnder(path, folder) && !asked.some((named) => isUnder(named, folder)));
  const work = uncommitted.filter((path) => !isOwn(path));
  const taken = work.filter((path) => asked.some((folder) => isUnder(path, folder)));

  const unknown = asked.filter((path) => !existsSync(join(root, path)) && !taken.some((file) => isUnder(file, path)));
  if (unknown.length > 0) throw new UserError(`--include: there is no ${unknown.join(', ')} in ${root}.`);
  const left = work.filter((path) => ![...asked, ...own].some((folder) => isUnder(path, folder)));
  if (left.length > 0 && !flags.fromHead) throw new UserError(describeUncommitted(left, root));

  // A file that is named outright is taken even if git ignores it.
  const named = asked.filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile());
  const paths = [...new Set([...taken, ...named])];
  const nested = paths.map((path) => repositoryHolding(path, root)).find(Boolean);
  if (nested) throw new UserError(`--include cannot take ${nested}, which is a repository of its own. Commit it, or leave it out.`);
  return paths;
}

/** Relative to the root. */
function ownPaths(root: string, { file }: RunFlags, project: Project): string[] {
  const elsewhere = [troupeHome(), ...project.ownFiles.map((path) => resolve(project.root, path)), ...(file ? [resolve(file)] : [])];
  const inside = elsewhere.map(withRealFolder).filter((path) => isWithin(path, root) && path !== root);
  return ['.troupe', 'pipeline.yaml', 'pipeline.yml', ...inside.map((path) => relative(root, path))];
}

/** As typed from the current folder or, if that is outside the repository, from its root. */
function pathInRepository(typed: string, root: string): string {
  const path = [resolve(typed), resolve(root, typed)].map(withRealFolder).find((candidate) => isWithin(candidate, root));
  if (!path) throw new UserError(`--include: ${typed} is outside the repository ${root}.`);
  return relative(root, path);
}

/** Git gives the root with its links resolved, and people type it without. */
function withRealFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  return existsSync(dirname(path)) ? join(realpathSync(dirname(path)), basename(path)) : path;
}

function isUnder(path: string, folder: string): boolean {
  return folder === '' || `${path}/`.startsWith(`${folder}/`);
}

function repositoryHolding(path: string, root: string): string | undefined {
  if (path === '.') return undefined;
  return existsSync(join(root, path, '.git')) ? path : repositoryHolding(dirname(path), root);
}

function describeUncommitted(paths: string[], root: string): string {
  const more = paths.length > mostListed ? [`… and ${paths.length - mostListed} more`] : [];
  return [
    `${root} has uncommitted work:`,
    ...[...paths.slice(0, mostListed), ...more].map((path) => `  ${path}`),
    'A run starts from HEAD. Commit it, take it along with --include PATH, or leave it out with --from-head.',
  ].join('\n');
}
