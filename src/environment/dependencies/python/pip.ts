import { existsSync, readFileSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { parse } from 'smol-toml';
import { quoteShellWord } from '../../shell.ts';
import { stringsOf, tableAt } from '../data.ts';
import { InstallError } from '../ecosystem.ts';
import { dependencyCache } from '../installer.ts';
import type { Registry } from '../registry.ts';
import { failureOf, type Site } from '../site.ts';
import type { Python } from './interpreter.ts';
import { addRequirement } from './requirements.ts';

const pipRegistry: Registry = {
  variables:
    /^PIP_((EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|(CLIENT_)?CERT|PROXY|(DEFAULT_)?TIMEOUT|RETRIES|CONFIG_FILE)$/,
  files: [
    '.config/pip/pip.conf',
    '.pip/pip.conf',
    'Library/Application Support/pip/pip.conf',
    '/etc/pip.conf',
    '/etc/xdg/pip/pip.conf',
    '.netrc',
  ],
};

/** The folder of an environment that holds a link to the machine's pip. Installing a pip of its own would take seconds. */
export const borrowedFolder = 'borrowed';

const wanted = '-r ../requirements.txt -c ../constraints.txt';
const sourceFound = 77;
const maxSourceBuilds = 30;

/**
 * `pip download` runs a source package's `setup.py` to learn its dependencies. This pip stops just before that, and hands the
 * source over to be built offline. If a release of pip lacks the function, it fails rather than going on unguarded.
 */
const guardedPip = `
import logging, os, shutil, sys
from pip._internal.cli.main import main
from pip._internal.operations import prepare
unguarded = prepare._get_prepared_distribution
def guarded(requirement, *args, **keywords):
    if requirement.link.is_wheel:
        return unguarded(requirement, *args, **keywords)
    shutil.copytree(requirement.source_dir, os.environ["SOURCE"], symlinks=True)
    os._exit(${sourceFound})
prepare._get_prepared_distribution = guarded

# By itself, pip says of an index that is down, or refuses the login, only that it has no such package.
def tell_of_outage(record):
    if "error responses" in record.getMessage() or "401 Client Error" in record.getMessage():
        print(record.getMessage())
    return True
collector = logging.getLogger("pip._internal.index.collector")
collector.setLevel(logging.DEBUG)
collector.addFilter(tell_of_outage)

sys.exit(main(sys.argv[1:]))`;

/** Downloads wheels, then installs them offline. */
export async function installWithPip(
  site: Site,
  python: Python,
  ownNames: string[],
): Promise<void> {
  const host = quoteShellWord(python.hasPip ? python.executable : site.path('pip/bin/python'));
  if (!python.hasPip)
    await site.run(`${quoteShellWord(python.executable)} -m venv .`, { cwd: 'pip' });
  try {
    await downloadWheels(site, host, wanted, []);
    const borrow = `mkdir -p ${borrowedFolder} && ln -sf "$(${host} -c 'import pip; print(pip.__path__[0])')" ${borrowedFolder}/`;
    const pip = 'bin/python -m pip --disable-pip-version-check';
    const uninstall =
      ownNames.length > 0
        ? ` && ${pip} uninstall --yes ${ownNames.map(quoteShellWord).join(' ')}`
        : '';
    await site.run(
      `${borrow} && ${pip} install --no-index --find-links ../wheels ${wanted}${uninstall}`,
      { cwd: 'venv' },
    );
  } finally {
    for (const folder of ['wheels', 'sources', 'built'])
      await rm(site.path(folder), { recursive: true, force: true });
  }
}

/** Gathers wheels for `what` and all that it depends on, building those that are published only as source. */
async function downloadWheels(
  site: Site,
  python: string,
  what: string,
  sources: string[],
): Promise<void> {
  const cache = dependencyCache('downloads', 'pip');
  const options =
    '--disable-pip-version-check --progress-bar off --prefer-binary --dest . --find-links ../built -r ../indexes.txt';
  while (sources.length < maxSourceBuilds) {
    const source = site.path('sources', String(sources.length));
    const result = await site.attempt(
      `${python} -c ${quoteShellWord(guardedPip)} download ${options} ${what}`,
      {
        cwd: 'wheels',
        writable: [cache, site.path('sources'), site.path('built')],
        registry: pipRegistry,
        env: { PIP_CACHE_DIR: cache, PIP_NO_INPUT: '1', SOURCE: source },
      },
    );
    if (result.exitCode === 0) return;
    if (result.exitCode !== sourceFound) throw failureOf(result, true);

    sources.push(source);
    await downloadWheels(
      site,
      python,
      buildRequirementsOf(source).map(quoteShellWord).join(' '),
      sources,
    );
    const build = `${python} -m pip wheel --no-deps --no-index --find-links ../../wheels --wheel-dir ../../built .`;
    await site.run(build, { cwd: relative(site.folder, source), writable: [site.path('built')] });
    await keepOnlyWheels(site.path('built'));
  }
  throw new InstallError(
    `More than ${maxSourceBuilds} packages would have to be built from source.`,
  );
}

/** The next download reads this folder with the user's credentials at hand, so a build may leave no link or page in it. */
async function keepOnlyWheels(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (!entry.isFile() || !entry.name.endsWith('.whl'))
      await rm(join(folder, entry.name), { recursive: true });
  }
}

function buildRequirementsOf(source: string): string[] {
  const manifest = join(source, 'pyproject.toml');
  const declared = existsSync(manifest)
    ? tableAt(parse(readFileSync(manifest, 'utf8')), 'build-system').requires
    : undefined;
  const requirements = ['setuptools', 'wheel'];
  for (const requirement of stringsOf(declared))
    addRequirement(requirements, requirement, 'A source package');
  return requirements;
}
