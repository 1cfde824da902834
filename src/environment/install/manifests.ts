/** `requirements.txt`, `dev-requirements.txt`, `requirements/test.txt` and the like. */
export const requirementsFile: RegExp = /(^|\/)([^/]*requirements[^/]*|requirements\/[^/]+)\.txt$/;

const manifest =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|go\.(mod|work)|Cargo\.toml|pom\.xml|(build|settings)\.gradle(\.kts)?|[^/]+\.versions\.toml)$/;
const lockfile =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(yarn|Cargo|uv|poetry|pdm|Pipfile)\.lock|go\.sum)$/;
const otherInput =
  /(^|\/)(pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?|\.python-version|\w+-wrapper\.properties|(GNUm|[Mm])akefile)$/;

/** Whether a file declares dependencies. */
export function isManifest(path: string): boolean {
  return manifest.test(path) || requirementsFile.test(path);
}

export function isLockfile(path: string): boolean {
  return lockfile.test(path);
}

export function isInstallInput(path: string): boolean {
  return isManifest(path) || isLockfile(path) || otherInput.test(path);
}

/** The files in which pytest looks for its settings. */
export const pytestSettings = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
