import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { quoteShellWord } from '../shell.ts';
import { leavesOf, omit, type Table, tableAt } from './data.ts';
import { foreignSource, type Job, type Need, type Provision, sharedNeed } from './ecosystem.ts';
import type { Registry } from './registry.ts';
import { isProjectFolder, outermost, type Tree } from './tree.ts';

const cargoRegistry: Registry = {
  variables: /^CARGO_(REGISTR(Y|IES)|HTTP|NET)_/,
  files: ['.cargo/config.toml', '.cargo/config', '.cargo/credentials.toml', '.cargo/credentials'],
};

const cratesIo = [
  'registry+https://github.com/rust-lang/crates.io-index',
  'sparse+https://index.crates.io/',
];

export function cargoNeeds(job: Job): Need[] {
  const projects = outermost(job.tree.projectsWith('Cargo.toml'));
  return sharedNeed(projects, 'Cargo.toml', () => provide(job, projects));
}

/** `cargo vendor` runs no build script, and sees neither the tree's `.cargo/config.toml` nor its toolchain file. */
async function provide({ tree, installer, scratch }: Job, projects: string[]): Promise<Provision> {
  const env = { CARGO_HOME: join(scratch, 'cargo'), CARGO_NET_OFFLINE: 'true' };
  const version = await installer.require('Rust', 'cargo --version');
  const manifests = readManifests(tree);
  if (![...manifests.values()].some(hasDependencies)) return { env };

  const files: Record<string, string | undefined> = {};
  for (const [folder, manifest] of manifests) {
    files[join(folder, 'Cargo.toml')] = stringify(withoutTargets(manifest));
    files[join(folder, 'src/lib.rs')] = '';
  }
  for (const project of projects)
    files[join(project, 'Cargo.lock')] = tree.read(join(project, 'Cargo.lock'));

  const folder = await installer.once(
    { kind: 'cargo', inputs: [version, files], notice: 'Downloading crates' },
    async (site) => {
      for (const project of projects) checkLockfile(tree, join(project, 'Cargo.lock'));
      site.write('tree', files);
      const [first, ...others] = projects.map((project) =>
        quoteShellWord(site.path('tree', project, 'Cargo.toml')),
      );
      const sources = [
        `--manifest-path ${first}`,
        ...others.map((manifest) => `--sync ${manifest}`),
      ].join(' ');
      await site.run(
        `cargo vendor --respect-source-config ${sources} "$PWD/crates" > config.toml`,
        {
          cwd: 'vendor',
          writable: [site.path('tree')],
          registry: cargoRegistry,
          env: { GIT_ALLOW_PROTOCOL: 'https' },
        },
      );
    },
  );
  const prelude = `mkdir -p "$CARGO_HOME" && cp ${quoteShellWord(join(folder, 'vendor/config.toml'))} "$CARGO_HOME"`;
  return {
    env,
    readable: [folder],
    prelude,
    lockfiles: async () => updatedLockfiles(tree, join(folder, 'tree'), projects),
  };
}

function updatedLockfiles(
  tree: Tree,
  installed: string,
  projects: string[],
): Record<string, string> {
  const paths = projects
    .map((project) => join(project, 'Cargo.lock'))
    .filter((path) => tree.read(path) !== undefined);
  return Object.fromEntries(
    paths.map((path) => [path, readFileSync(join(installed, path), 'utf8')]),
  );
}

/** A specimen's manifest may be broken on purpose, or name any source; it is then left out. */
function readManifests(tree: Tree): Map<string, Table> {
  const manifests = new Map<string, Table>();
  for (const folder of tree.foldersWith('Cargo.toml')) {
    try {
      manifests.set(folder, readManifest(tree, join(folder, 'Cargo.toml')));
    } catch (error) {
      if (isProjectFolder(folder)) throw error;
    }
  }
  return manifests;
}

function readManifest(tree: Tree, path: string): Table {
  const manifest = tableAt(tree.parse(path, parse));
  for (const [key, address] of leavesOf(omit(manifest, ['package', 'features']))) {
    const isSource = (key === 'git' || key === 'registry-index') && address.includes(':');
    if (isSource && !tree.vouchesFor(path, address)) throw foreignSource(path, address);
  }
  return manifest;
}

function checkLockfile(tree: Tree, path: string): void {
  for (const [key, source] of leavesOf(tree.parse(path, parse))) {
    const isForeign = key === 'source' && !cratesIo.includes(source);
    if (isForeign && !tree.vouchesFor(path, source.replace(/^\w+\+/, '')))
      throw foreignSource(path, source);
  }
}

function hasDependencies(manifest: Table): boolean {
  const tables = [
    manifest,
    tableAt(manifest, 'workspace'),
    ...Object.values(tableAt(manifest, 'target')),
  ];
  return tables.some((table) =>
    Object.keys(tableAt(table)).some(
      (key) => key.endsWith('dependencies') && Object.keys(tableAt(table, key)).length > 0,
    ),
  );
}

/** The install has no sources, so each package becomes one empty library. */
function withoutTargets(manifest: Table): Table {
  const rest = omit(manifest, ['lib', 'bin', 'test', 'example', 'bench']);
  return manifest.package
    ? { ...rest, package: omit(tableAt(manifest, 'package'), ['build', 'links', 'default-run']) }
    : rest;
}
