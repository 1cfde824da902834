import { quoteShellWord } from '../../shell.ts';
import type { Installer } from '../installer.ts';
import type { Tree } from '../tree.ts';

export interface Python {
  /** The real program, behind any version manager's shim. */
  executable: string;
  /** Such as `3.12`. */
  version: string;
  sitePackages: string[];
  pytestMajor: number | null;
  hasPip: boolean;
}

const describingScript = `
import importlib.metadata, importlib.util, json, site, sys
has = lambda module: importlib.util.find_spec(module) is not None
print(json.dumps({
    "executable": sys.executable,
    "version": "%d.%d" % sys.version_info[:2],
    "sitePackages": [folder for folder in sys.path if folder.endswith("-packages")],
    "pytestMajor": int(importlib.metadata.version("pytest").split(".")[0]) if has("pytest") else None,
    "hasPip": has("pip"),
}))`;

/** The Python that the tree's `.python-version` names if the machine has it, and otherwise the one on PATH. */
export async function findPython(tree: Tree, installer: Installer): Promise<Python> {
  const describe = `-c ${quoteShellWord(describingScript)}`;
  const [pinned, minor] = /^(3\.\d+)[\d.]*/.exec(tree.read('.python-version') ?? '') ?? [];
  const preferred = pinned
    ? `PYENV_VERSION=${pinned} python${minor} ${describe} 2>/dev/null || `
    : '';
  const answer = await installer.require(
    'Python 3.8 or later',
    `${preferred}"$(command -v python3 || echo python)" ${describe}`,
  );
  return JSON.parse(answer.slice(answer.lastIndexOf('\n') + 1)) as Python;
}
