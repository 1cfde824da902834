import { quote } from '../shell-words.ts';
import type { CiJob, CommitFiles } from './types.ts';

const source = 'noxfile.py';
const session = /^@(?:nox\.)?session\b[^]*?^def (\w+)\([^]*?(?=^[^\s)]|$(?![^]))/gm;
/** A call that the session always makes, as opposed to one in a branch or a loop. */
const call =
  /^ {4}session\.(install|run|run_install|run_always)\(((?:"[^"]*"|'[^']*'|\([^()]*\)|[^()"'])*)\)/gm;
const argument = /(?:"[^"]*"|'[^']*'|\([^()]*\)|\{[^{}]*\}|\[[^[\]]*\]|[^,])+/g;
const literal = /^(["'])([^"']*)\1$/;

/**
 * Returns nox's sessions that test or check. The file is a program, so only calls with literal
 * arguments are read.
 */
export async function readNoxSessions(commit: CommitFiles): Promise<CiJob[]> {
  const text = commit.files.includes(source) ? ((await commit.read(source)) ?? '') : '';
  return [...text.matchAll(session)]
    .filter(([, name = '']) => /test|unit|lint|typ(e|ing)|mypy/.test(name))
    .map(([body, job = '']) => ({
      source,
      job,
      scripts: [...body.matchAll(call)].flatMap(([, method, list = '']) =>
        toScript(method === 'install', list),
      ),
    }));
}

function toScript(isInstall: boolean, list: string): CiJob['scripts'] {
  const all = (list.match(argument) ?? []).map((text) => text.trim()).filter(Boolean);
  const words = all
    .filter((text) => !/^\w+=|posargs/.test(text))
    .map((text) => literal.exec(text)?.[2]);
  if (words.length === 0 || !words.every((word) => word !== undefined)) return [];
  const pairs = (all.find((text) => text.startsWith('env=')) ?? '').matchAll(
    /["'](\w+)["']: *["']([^"']*)["']/g,
  );
  const command = [...(isInstall ? ['python -m pip install'] : []), ...words.map(quote)].join(' ');
  return [{ command, dir: '.', env: Object.fromEntries([...pairs].map((pair) => pair.slice(1))) }];
}
