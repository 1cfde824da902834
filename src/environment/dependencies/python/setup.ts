import { join } from 'node:path';
import { quoteShellWord } from '../../shell.ts';
import { stringsOf, tableAt } from '../data.ts';
import { InstallError } from '../ecosystem.ts';
import { digest, type Installer } from '../installer.ts';
import type { Tree } from '../tree.ts';
import type { Python } from './interpreter.ts';
import type { Declared } from './pyproject.ts';

/** Prints what `setup.cfg` says and what `setup.py` passes to `setup()`, without building anything. */
const setupReadingScript = `
import configparser, json, os, runpy, sys
from unittest import mock

def lines(value):
    if isinstance(value, str) and value.startswith("file:"):
        value = "\\n".join(open(name.strip()).read() for name in value[5:].split(","))
    items = value.splitlines() if isinstance(value, str) else [str(item) for item in value or []]
    return [line for line in (item.split(" #")[0].strip() for item in items) if line and line[0] not in "#-"]

config = configparser.ConfigParser(interpolation=None)
config.read("setup.cfg", encoding="utf-8-sig")
section = lambda name: dict(config[name]) if name in config else {}
given = {**section("metadata"), **section("options")}
given.update(extras_require=section("options.extras_require"), entry_points=section("options.entry_points"))
given["package_dir"] = {"": section("options.packages.find").get("where", ".")}

if os.path.exists("setup.py"):
    try:
        import setuptools
    except ImportError:
        setuptools = mock.MagicMock()
        for name in ["", ".command", *(".command." + c for c in "build_ext build_py develop install sdist test".split())]:
            sys.modules["setuptools" + name] = setuptools
    setuptools.setup = lambda **arguments: given.update(arguments)
    sys.modules["distutils.core"] = setuptools
    sys.argv = ["setup.py", "egg_info"]
    runpy.run_path("setup.py", run_name="__main__")

groups = {"": lines(given.get("install_requires")), "test": lines(given.get("tests_require"))}
for key, value in given["extras_require"].items():
    extra, _, marker = key.partition(":")
    groups.setdefault(extra, []).extend(line + ("; " + marker if marker else "") for line in lines(value))
entry_points = given["entry_points"] if isinstance(given["entry_points"], dict) else {}
print("\\n" + json.dumps({
    "name": given.get("name"), "version": str(given.get("version", "")), "groups": groups,
    "entryPoints": {group: lines(value) for group, value in entry_points.items()}, "source": given["package_dir"].get(""),
}))`;

/** `setup.py` is code, so it runs as any command does: with no network, and here without the right to write. */
export async function readSetup(
  tree: Tree,
  folder: string,
  python: Python,
  installer: Installer,
): Promise<Declared | undefined> {
  const [script, config] = ['setup.py', 'setup.cfg'].map((name) => tree.read(join(folder, name)));
  if (script === undefined && !/^\[(metadata|options)/m.test(config ?? '')) return undefined;
  const manifest = join(folder, script === undefined ? 'setup.cfg' : 'setup.py');

  // The digest makes it a new question whenever a manifest changes.
  const revision = digest(
    tree.manifests.filter((path) => /\.(py|cfg|txt)$/.test(path)).map((path) => tree.read(path)),
  );
  const reading = `${quoteShellWord(python.executable)} -c ${quoteShellWord(setupReadingScript)}`;
  const question = `cd ${quoteShellWord(join(tree.dir, folder))} && ${reading} # ${revision}`;
  const { exitCode, output } = await installer.ask(question, [tree.dir]);
  const answer = exitCode === 0 ? /^\{"name".*\}$/m.exec(output)?.[0] : undefined;
  if (!answer) throw new InstallError(`${manifest} cannot be read:\n${output.slice(-2000)}`);

  const found = tableAt(JSON.parse(answer));
  const listsAt = (key: string): [string, string[]][] =>
    Object.entries(tableAt(found, key)).map(([name, list]) => [name, stringsOf(list)]);
  return {
    manifest,
    name: stringsOf(found.name)[0] ?? '',
    version: stringsOf(found.version)[0] ?? '',
    groups: new Map(listsAt('groups')),
    requirementsFiles: [],
    entryPoints: Object.fromEntries(listsAt('entryPoints')),
    sourceFolders: stringsOf(found.source),
    isPartial: false,
  };
}
