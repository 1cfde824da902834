import { posix } from 'node:path';
import { getTable, parseTable, toStrings } from '../../core/tables.ts';
import { isLockfile } from '../../environment/install/manifests.ts';
import { installHooks } from '../../environment/package-json.ts';
import { expandCommands } from '../../environment/scripts.ts';
import { type Change, type Store, symlinkMode } from '../../git/store.ts';
import type { Correction } from '../corrections.ts';
import { findCheckPrograms, keepCheckScripts } from './check-scripts.ts';
import { keepToml, parseToml } from './toml.ts';
import { listChildPaths, restoreValues } from './values.ts';

// An install hook is code that the install runs, with the installed packages open to it.

const why = "the repository's install hooks are locked, and were put back.";
const hookFile =
  /(^|\/)(\.pnpmfile\.[cm]js|\.yarnrc(\.yml)?|\.npmrc|(hatch|pdm)_build\.py|\.yarn\/(plugins|releases)\/.*)$/;
const runHooks = installHooks.map((hook) => `npm run ${hook}`);

/**
 * Returns a function that puts back a change to an install hook. In a repository that starts empty
 * nothing is locked, since someone has to write the hooks.
 */
export async function createHookGuard(
  store: Store,
  start: string,
): Promise<(change: Change) => Promise<Correction | undefined>> {
  const files = await store.listFiles(start);
  let listing: Promise<string[]> | undefined;
  return async ({ path, before, after }) => {
    if (files.length === 0) return undefined;
    const [dir, name] = [posix.dirname(path), posix.basename(path)];
    const isNewSetup =
      name === 'setup.py' &&
      !files.includes(path) &&
      files.includes(posix.join(dir, 'pyproject.toml'));
    const isProgram =
      files.includes(path) &&
      (await (listing ??= listHookPrograms(store, start, files))).includes(path);
    if (isNewSetup || isProgram || (hookFile.test(path) && (before || name !== '.npmrc')))
      return { entry: before, why };

    if (after && isLockfile(path)) {
      const known = listSwaps(before ? await store.readText(before.id) : '');
      const isSwapped = listSwaps(await store.readText(after.id)).some(
        (swap) => !known.includes(swap),
      );
      return isSwapped
        ? { entry: before, why: 'a lockfile may not give a package the content of another.' }
        : undefined;
    }

    const keep = {
      'package.json': keepScripts,
      'pyproject.toml': keepBuildSettings,
      'setup.py': keepSetupCode,
    }[name];
    if (!keep || !after || (name === 'setup.py' && !files.includes(path))) return undefined;
    if (after.mode === symlinkMode) return { entry: before, why };
    const [old, written] = [
      before ? await store.readText(before.id) : '',
      await store.readText(after.id),
    ];
    const kept = keep(old, written);
    return kept === written
      ? undefined
      : { entry: { ...after, id: await store.writeBlob(kept) }, why };
  };
}

/** Lists the files that the hooks of the starting commit run as programs. */
async function listHookPrograms(store: Store, start: string, files: string[]): Promise<string[]> {
  const manifests = files.filter((path) => /(^|\/)(package\.json|pyproject\.toml)$/.test(path));
  const texts = await store.readBlobs(manifests.map((path) => `${start}:${path}`));
  return manifests.flatMap((path, index) => {
    const [dir, text] = [posix.dirname(path), String(texts[index])];
    if (path.endsWith('.json')) {
      const checks = expandCommands(runHooks, text, undefined);
      return findCheckPrograms({ checks, smoke: [] }).map((program) => posix.join(dir, program));
    }
    const pyproject = parseToml(text);
    const [system, poetry] = [
      getTable(pyproject, 'build-system'),
      getTable(pyproject, 'tool', 'poetry'),
    ];
    const module = String(system['build-backend']).replace(/:.*/, '').replaceAll('.', '/');
    const backends = toStrings(system['backend-path']).flatMap((folder) => [
      `${folder}/${module}.py`,
      `${folder}/${module}/__init__.py`,
    ]);
    const scripts = [
      poetry.build,
      getTable(poetry, 'build').script,
      getTable(pyproject, 'tool', 'hatch', 'build', 'hooks', 'custom').path,
    ];
    return [...backends, ...scripts.flatMap(toStrings)].map((program) => posix.join(dir, program));
  });
}

/**
 * Lists the entries of an npm or Yarn lockfile whose content is not the published package of that
 * name, though no manifest says so. The package managers install them without a word.
 */
function listSwaps(lockfile: string): string[] {
  const packages = Object.entries(getTable(parseTable(lockfile, JSON.parse), 'packages')).map(
    ([path, entry]) => ({ path, entry: getTable(entry) }),
  );
  const tables = packages.flatMap(({ entry }) =>
    Object.entries(entry).filter(([key]) => /dependencies$/i.test(key)),
  );
  const chosen = tables
    .flatMap(([, table]) => Object.entries(getTable(table)))
    .filter(([, range]) => /[:/]/.test(String(range)))
    .map(([name]) => name);
  const ofNpm = packages
    .filter(({ entry }) => typeof entry.resolved === 'string' && !entry.link)
    .map(({ path, entry }) => [path.replace(/.*node_modules\//, ''), String(entry.resolved)])
    .filter(([name]) => !chosen.includes(name ?? ''));
  const ofYarn = [
    ...lockfile.matchAll(/^"?(@?[^@\s"]+)@[^:/\n]*:\n {2}version .*\n {2}resolved "(.*)"/gm),
  ].map((match) => match.slice(1));
  return [...ofNpm, ...ofYarn]
    .filter(
      ([name, source = '']) =>
        !/^https?:/.test(source) || !source.includes(`/${name}/`) || source.includes('/../'),
    )
    .map((entry) => entry.join(' '));
}

/** Locks the hooks, and the scripts that they call. */
function keepScripts(before: string, after: string): string {
  const parse = (text: string): Record<string, unknown> =>
    parseTable(text.replace(/^\uFEFF/, ''), JSON.parse);
  if (Object.keys(parse(after)).length === 0) return after;
  const kept =
    keepCheckScripts('package.json', before, after, { checks: runHooks, smoke: [] }) ?? after;
  const manifest = parse(kept);
  if (
    !restoreValues(
      parse(before),
      manifest,
      installHooks.map((hook) => ['scripts', hook]),
    )
  )
    return kept;
  return `${JSON.stringify(manifest, null, /^[ \t]+/m.exec(after)?.[0] ?? 2)}\n`;
}

/** Locks the build backend and its hooks. A manifest that names no backend may gain a published one. */
function keepBuildSettings(beforeText: string, afterText: string): string {
  return keepToml(
    beforeText,
    afterText,
    /^\[(build-system|tool\.hatch\..*hooks|tool\.poetry\.build)/,
    (before, after) => [
      ...(before['build-system'] ? [['build-system', 'build-backend']] : []),
      ['build-system', 'backend-path'],
      ['tool', 'hatch', 'build', 'hooks'],
      ['tool', 'hatch', 'metadata', 'hooks'],
      ...listChildPaths(['tool', 'hatch', 'build', 'targets'], before, after).map((target) => [
        ...target,
        'hooks',
      ]),
      ['tool', 'poetry', 'build'],
      ['tool', 'setuptools', 'cmdclass'],
    ],
  );
}

/** In `setup.py`, only the plain values may change: the version, and lists such as the requirements. */
function keepSetupCode(before: string, after: string): string {
  const toCode = (source: string): string => {
    let code = source.replaceAll(
      /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g,
      (text, at: number) => {
        if (text.startsWith('#')) return '';
        // The argument of a call, or an f-string, could be code.
        return /(\(\s*|\bf)$/i.test(source.slice(Math.max(0, at - 20), at)) ? text : '§';
      },
    );
    for (let previous = ''; code !== previous;)
      [previous, code] = [code, code.replaceAll(/(?<!\(\s*)[[{][\s§,:]*[\]}]/g, '§')];
    return code.replaceAll(/\b\w+=§,?/g, '').replaceAll(/[\s,]/g, '');
  };
  return toCode(before) === toCode(after) ? after : before;
}
