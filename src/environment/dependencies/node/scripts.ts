import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Notify } from '../../../core/errors.ts';
import { quoteShellWord } from '../../shell.ts';
import { stringsOf, tableAt } from '../data.ts';
import type { Site } from '../site.ts';

/** node-gyp would download the headers that come with Node. */
const useLocalHeaders = `export npm_config_nodedir="$(node -p 'path.resolve(process.execPath, "../..")')"`;

/**
 * Runs the packages' install scripts with no network and no credentials. One that fails, mostly because it wants to download
 * a browser or a binary, is reported and passed over, since many suites never use that part.
 */
export async function runInstallScripts(
  site: Site,
  moduleFolders: string[],
  notify: Notify | undefined,
): Promise<void> {
  const builds = moduleFolders
    .flatMap(packagesIn)
    .map((folder) => ({ folder, script: installScriptOf(folder) }));
  for (const { folder, script } of builds.filter((build) => build.script)) {
    // The step starts at the top: an earlier script may have put a symlink where this package was.
    const command = `cd ${quoteShellWord(folder)} && ${useLocalHeaders} && npm exec --offline --no-workspaces --call ${quoteShellWord(script)}`;
    const { exitCode } = await site.attempt(command, { cwd: 'tree' });
    const name = folder.split('node_modules/').at(-1);
    if (exitCode !== 0)
      notify?.(
        `The install script of ${name} failed; scripts have no network. Going on without it.`,
      );
  }
}

/** Real package folders, the innermost first. Links lead to workspace members, or to packages that are found anyway. */
function packagesIn(modules: string): string[] {
  return foldersIn(modules).flatMap((folder) => {
    const name = basename(folder);
    if (name === '.pnpm' || name.startsWith('@')) return packagesIn(folder);
    return [...packagesIn(join(folder, 'node_modules')), folder];
  });
}

function foldersIn(parent: string): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(parent, entry.name));
}

function installScriptOf(folder: string): string {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return '';
  const { preinstall, install, postinstall } = tableAt(
    JSON.parse(new TextDecoder().decode(readFileSync(manifest))),
    'scripts',
  );
  const implied =
    !preinstall && existsSync(join(folder, 'binding.gyp')) ? 'node-gyp rebuild' : undefined;
  return stringsOf([preinstall, install ?? implied, postinstall])
    .filter(Boolean)
    .map((script) => `(${script})`)
    .join(' && ');
}
