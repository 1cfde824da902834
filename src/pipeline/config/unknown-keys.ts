import { join } from 'node:path';
import { getHomeFolder } from '../../core/paths.ts';
import { findMisspelt, offerNames } from '../names.ts';
import { quote } from '../problem.ts';
import type { Reporter } from '../yaml-source.ts';
import { translatedKeysIn, unusedKeys } from './ai-dev-team.ts';
import { nameOf } from './setting-faults.ts';
import { sectionWith } from './setting-shapes.ts';
import type { UnknownKey } from './tidy-settings.ts';

/** Keys that other tools use for an address or a secret. */
const accessKey = /(url|endpoint|api_?base|api_?key(_env)?)$|^(github_)?token$|^providers$/i;

const otherProgramAdvice =
  "\nIf a config.yaml in the root is another program's, put troupe's settings in .troupe/config.yaml.";

/** Reports each key that troupe does not have, except for ai-dev-team's: those are returned, to be named together. */
export function reportUnknownKeys(
  unknown: UnknownKey[],
  isUsersOwn: boolean,
  report: Reporter,
): string[] {
  const isForAiDevTeam = unknown.some(({ path }) => unusedKeys.has(nameOf(path)));
  const unused: string[] = [];
  for (const stray of unknown) {
    const name = nameOf(stray.path);
    const isMisspelt =
      !unusedKeys.has(name) && findMisspelt(stray.key, spellingsFor(stray)) !== undefined;
    if (accessKey.test(stray.key) && !isMisspelt && !isUsersOwn)
      report.warning(stray.path, powerWarning(name), 'key');
    else if (unusedKeys.has(name) || (isForAiDevTeam && !isMisspelt)) unused.push(name);
    else
      report.problem(
        stray.path,
        explain(stray, isMisspelt) + (isMisspelt || isUsersOwn ? '' : otherProgramAdvice),
        'key',
      );
  }
  return unused;
}

export function powerWarning(name: string): string {
  return `${quote(name)} is ignored: it grants power, so a repository may not set it. Such settings belong in ${getUserConfigPath()}.`;
}

export function getUserConfigPath(): string {
  return join(getHomeFolder(), 'config.yaml');
}

/** The keys that could have been meant. */
function spellingsFor({ path, validKeys }: UnknownKey): string[] {
  return [...validKeys, ...translatedKeysIn(nameOf(path.slice(0, -1)))];
}

function explain(stray: UnknownKey, isMisspelt: boolean): string {
  const { path, key, validKeys } = stray;
  const where = path.length > 1 ? ` in ${nameOf(path.slice(0, -1))}` : '';
  const unknown = `Unknown key ${quote(key)}${where}.`;
  const [section = '', inner] = key.split('.');
  if (inner && validKeys.includes(section))
    return `${unknown} Write '${section}:', and indent ${quote(`${inner}:`)} under it.`;

  const home = isMisspelt ? undefined : sectionWith(key);
  return home
    ? `${unknown} It belongs under '${home}:'.`
    : unknown + offerNames(key, spellingsFor(stray), `keys${where}`);
}
