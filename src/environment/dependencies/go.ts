import { join } from 'node:path';
import { quoteShellWord } from '../shell.ts';
import { type Job, type Need, type Provision, sharedNeed } from './ecosystem.ts';
import { type Registry, settingsOf } from './registry.ts';
import type { Site } from './site.ts';

const goRegistry: Registry = {
  variables: /^GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|AUTH)$/,
  files: ['.config/go/env', 'Library/Application Support/go/env', '.netrc'],
};

/** `go mod tidy`, which an engineer runs offline to write go.sum, also looks at the dependencies' own test dependencies. */
const downloadForTidy = `export GOWORK=off GOFLAGS='-modcacherw -mod=mod'
go mod edit $(go list -m -f '{{if .Version}}-require={{.Path}}@{{.Version}}{{end}}' all) && go mod download all`;

const seedModule = {
  'go.mod': 'module seed\n',
  'seed_test.go': 'package seed\n\nimport "testing"\n\nfunc TestSeed(t *testing.T) {}\n',
};

export function goNeeds(job: Job): Need[] {
  return sharedNeed(job.tree.projectsWith('go.mod'), 'go.mod', () => provide(job));
}

async function provide(job: Job): Promise<Provision> {
  const version = await job.installer.require('Go', 'go version');
  const modules = await installModules(job, version);
  const seed = /\bgo\b/.test(job.command) ? await seedBuildCache(job, version) : undefined;
  return {
    readable: [modules ?? [], seed ?? []].flat(),
    env: {
      GOPROXY: 'off',
      // The download has already checked each module against the checksum database.
      GOSUMDB: 'off',
      GOTOOLCHAIN: 'local',
      GOFLAGS: '-buildvcs=false',
      GOCACHE: join(job.scratch, 'go-build'),
      ...(modules && { GOMODCACHE: join(modules, 'modules') }),
    },
    prelude: seed && `[ -d "$GOCACHE" ] || cp -R ${quoteShellWord(join(seed, 'cache'))} "$GOCACHE"`,
  };
}

async function installModules(
  { tree, installer }: Job,
  version: string,
): Promise<string | undefined> {
  const hasRequirements = (folder: string): boolean =>
    /^\s*require\b/m.test(tree.read(join(folder, 'go.mod')) ?? '');
  const isVendored = (folder: string): boolean =>
    tree.read(join(folder, 'vendor/modules.txt')) !== undefined;
  const projects = tree
    .projectsWith('go.mod')
    .filter((folder) => hasRequirements(folder) && !isVendored(folder));
  if (projects.length === 0) return undefined;

  const paths = [
    ...tree
      .foldersWith('go.mod')
      .flatMap((folder) => [join(folder, 'go.mod'), join(folder, 'go.sum')]),
    ...tree.foldersWith('go.work').map((folder) => join(folder, 'go.work')),
  ];
  const files = Object.fromEntries(paths.map((path) => [path, tree.read(path)]));
  return installer.once(
    { kind: 'go', inputs: [version, files, projects], notice: 'Downloading Go modules' },
    async (site) => {
      site.write('tree', files);
      for (const project of projects) await download(site, project);
    },
  );
}

/** Downloading runs none of a module's code. */
async function download(site: Site, project: string): Promise<void> {
  await site.run(`go mod download && { (${downloadForTidy}) >/dev/null 2>&1 || true; }`, {
    cwd: join('tree', project),
    writable: [site.path('tree'), site.path('modules')],
    registry: goRegistry,
    env: {
      GOMODCACHE: site.path('modules'),
      GOFLAGS: '-modcacherw',
      GOTOOLCHAIN: 'local',
      GOPROXY: proxiesOnly(),
      GIT_ALLOW_PROTOCOL: 'https',
    },
  });
}

/** With `direct` as a fallback, a manifest could send the download to any host. GOPRIVATE modules still go direct. */
function proxiesOnly(): string {
  const configured =
    /^GOPROXY=(.+)$/m.exec(settingsOf(goRegistry))?.[1] ?? 'https://proxy.golang.org';
  return configured.trim().replace(/[,|]direct$/, '');
}

/** A shared build cache could be poisoned, and an empty one compiles the standard library anew, so each shell copies this one. */
function seedBuildCache({ installer }: Job, version: string): Promise<string> {
  const notice = "Compiling Go's standard library (first time only)";
  return installer.once({ kind: 'go-build', inputs: version, notice }, async (site) => {
    site.write('seed', seedModule);
    await site.run('go test ./...', {
      cwd: 'seed',
      writable: [site.path('cache')],
      env: { GOCACHE: site.path('cache') },
    });
  });
}
