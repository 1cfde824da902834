import { existsSync, realpathSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { getHomeFolder, isWithin } from '../core/paths.ts';
import { isSecretFile } from '../core/secrets.ts';
import { listUncommittedPaths } from '../git/repository.ts';
import type { Project } from '../pipeline/project.ts';
import { type Destination, isFile, isFolder } from './destination.ts';

export interface IncludeOptions {
  /** The folder that the user works in. Relative paths start there. */
  folder: string;
  /** Files and folders whose uncommitted work the run takes along. */
  include?: string[];
  /** Leave out all other uncommitted work. */
  fromHead?: boolean;
  /** The file that the requirement came from, which does not count as uncommitted work. */
  requirementFile?: string;
}

const maxListed = 10;
const maxKeyFileBytes = 20_000;
/** A private key in PEM, alone or in a cloud account's JSON. */
const keyFile = /(^\s*|"private_key": *")-----BEGIN [A-Z ]*PRIVATE KEY/;

/**
 * Lists the uncommitted paths to take along. Work that the options neither take nor leave out is an
 * error.
 */
export async function listIncludedPaths(
  destination: Destination,
  options: IncludeOptions,
  project: Project,
): Promise<string[]> {
  if ('newAt' in destination) {
    if (options.include)
      throw new UserError(
        '--include takes uncommitted work from an existing repository, and this run makes a new one.',
      );
    return [];
  }
  const { root } = destination.repository;
  const asked = (options.include ?? []).map((path) => toRepositoryPath(path, options.folder, root));
  if (options.fromHead && asked.length === 0) return [];

  const own = listOwnPaths(root, options, project);
  const uncommitted = await listUncommittedPaths(destination.repository);
  // `--include .` does not mean troupe's own files, which are taken only by name.
  const isOwn = (path: string): boolean =>
    own.some((folder) => isUnder(path, folder) && !asked.some((named) => isUnder(named, folder)));
  const work = uncommitted.filter((path) => !isOwn(path));
  const taken = work.filter((path) => asked.some((folder) => isUnder(path, folder)));

  const unknown = asked.filter(
    (path) => !existsSync(join(root, path)) && !taken.some((file) => isUnder(file, path)),
  );
  if (unknown.length > 0)
    throw new UserError(`--include: there is no ${unknown.join(', ')} in ${root}. Check the path.`);
  const left = work.filter((path) => ![...asked, ...own].some((folder) => isUnder(path, folder)));
  if (left.length > 0 && !options.fromHead) throw new UserError(describeUncommitted(left, root));

  // A file that is named outright is taken even if git ignores it.
  const named = asked.filter((path) => isFile(join(root, path)));
  // One that holds secrets is taken only so.
  const paths = [...new Set([...(await dropSecretFiles(taken, root)), ...named])];
  const nested = paths.map((path) => findNestedRepository(path, root)).find(Boolean);
  if (nested)
    throw new UserError(
      `--include cannot take ${nested}, which is a repository of its own. Commit it, or leave it out.`,
    );
  return paths;
}

/** Leaves out files that are named like secret ones, and others that hold nothing but a private key. */
async function dropSecretFiles(paths: string[], root: string): Promise<string[]> {
  const kept: string[] = [];
  for (const path of paths) {
    const file = join(root, path);
    const isSmall = isFile(file) && (await stat(file)).size < maxKeyFileBytes;
    const isKey = isSmall && keyFile.test(await readFile(file, 'utf8'));
    // The deletion of such a file gives nothing away.
    if (!existsSync(file) || !(isKey || isSecretFile(path))) kept.push(path);
  }
  return kept;
}

/** Lists troupe's own files, relative to the root. */
function listOwnPaths(
  root: string,
  { folder, requirementFile }: IncludeOptions,
  project: Project,
): string[] {
  const elsewhere = [
    getHomeFolder(),
    ...project.ownFiles.map((path) => resolve(project.root, path)),
    ...(requirementFile ? [resolve(folder, requirementFile)] : []),
  ];
  const inside = elsewhere
    .map(resolveFolderLinks)
    .filter((path) => isWithin(path, root) && path !== root);
  return [
    '.troupe',
    'pipeline.yaml',
    'pipeline.yml',
    ...inside.map((path) => relative(root, path)),
  ];
}

/** Takes a path that starts from `folder` or, if that is outside the repository, from its root. */
function toRepositoryPath(typed: string, folder: string, root: string): string {
  const path = [resolve(folder, typed), resolve(root, typed)]
    .map(resolveFolderLinks)
    .find((candidate) => isWithin(candidate, root));
  if (!path) throw new UserError(`--include: ${typed} is outside the repository ${root}.`);
  return relative(root, path);
}

/** Resolves the links among the folders of a path, as git does for the root. */
function resolveFolderLinks(path: string): string {
  if (isFolder(path)) return realpathSync(path);
  return existsSync(dirname(path)) ? join(realpathSync(dirname(path)), basename(path)) : path;
}

function isUnder(path: string, folder: string): boolean {
  return folder === '' || `${path}/`.startsWith(`${folder}/`);
}

function findNestedRepository(path: string, root: string): string | undefined {
  if (path === '.') return undefined;
  return existsSync(join(root, path, '.git')) ? path : findNestedRepository(dirname(path), root);
}

function describeUncommitted(paths: string[], root: string): string {
  const more = paths.length > maxListed ? [`… and ${paths.length - maxListed} more`] : [];
  return [
    `${root} has uncommitted work:`,
    ...[...paths.slice(0, maxListed), ...more].map((path) => `  ${path}`),
    'A run starts from HEAD. Commit it, take it along with --include PATH, or leave it out with --from-head.',
  ].join('\n');
}
