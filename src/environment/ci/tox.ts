import { parse as parseToml } from 'smol-toml';
import { isObject } from '../../core/json.ts';
import { quote } from '../shell-words.ts';
import type { CiJob, CommitFiles, Machine } from './types.ts';

/** tox's settings in the shape of `tox.ini`: for each section, the lines of each key. */
type Sections = Record<string, Record<string, string[]>>;

const pythonFactor = /^(py|pypy|cpython)?\d[\d.]*t?$|^py$|^pypy$/;
const checkName = /lint|typ(e|ing)|mypy|pyright|flake8|ruff|black|isort|style|format/;
/** An environment that leaves a feature out, and so skips its tests. */
const reducedName = /(^|-)(no(?!de|se|rmal)\w+|without\w*|minimal|bare)(-|$)/;
/** An environment whose tests need a server. */
const serviceName = /(^|-)(postg|pg|psycopg|mysql|maria|oracle|mssql|mongo|redis|memcache)/;
const maxDepth = 5;

/**
 * Returns tox's test environment for this machine's Python, and its environments that check. tox
 * itself would make a new virtual environment for each, which needs the network.
 */
export async function readToxEnvironments(commit: CommitFiles, machine: Machine): Promise<CiJob[]> {
  for (const source of ['tox.ini', 'setup.cfg', 'pyproject.toml', 'tox.toml']) {
    const text = commit.files.includes(source) ? ((await commit.read(source)) ?? '') : '';
    const sections = source.endsWith('.toml') ? parseToxToml(text, source) : parseIni(text);
    if (!Object.keys(sections).some((name) => name.startsWith('testenv'))) continue;
    const isPackage = commit.files.some((path) => /^(pyproject\.toml|setup\.py)$/.test(path));
    return chooseEnvironments(sections, machine).map((job) => ({
      source,
      job,
      scripts: readScripts(sections, job, isPackage),
    }));
  }
  return [];
}

function chooseEnvironments(sections: Sections, { python = '3' }: Machine): string[] {
  const core = sections.tox ?? sections['tox:tox'] ?? {};
  const listed = (core.envlist ?? core.env_list ?? []).flatMap(expandNames);
  const own = `py${python.replace('.', '')}`;
  const released = listed.filter(
    (name) => !checkName.test(name) && !/main|master|dev|pypy/.test(name),
  );
  const local = released.filter((name) => !serviceName.test(name));
  const tests = local.some(hasPythonFactor) ? local : released;
  const fitting = tests.filter((name) =>
    name.split('-').some((factor) => [own, `py${python}`, python].includes(factor)),
  );
  const test =
    fitting.findLast((name) => !reducedName.test(name)) ??
    fitting.at(-1) ??
    tests.findLast(hasPythonFactor) ??
    tests.find((name) => /test|unit/.test(name)) ??
    own;
  return [test, ...listed.filter((name) => checkName.test(name))];
}

function hasPythonFactor(name: string): boolean {
  return name.split('-').some((factor) => pythonFactor.test(factor));
}

/** Expands a list such as `py3{9-12}-dj{42,52}, lint`. */
function expandNames(text: string): string[] {
  return (text.match(/(\{[^}]*\}|[^,\s{])+/g) ?? []).flatMap((name) => {
    const [, before, choices, after] = /^(.*?)\{([^}]*)\}(.*)$/.exec(name) ?? [];
    if (choices === undefined) return [name];
    return choices
      .split(',')
      .flatMap((choice) => expandRange(choice.trim()))
      .flatMap((choice) => expandNames(`${before}${choice}${after}`));
  });
}

function expandRange(choice: string): string[] {
  const [first = 0, last = 0] = /^(\d{1,3})-(\d{1,3})$/.exec(choice)?.slice(1).map(Number) ?? [];
  if (last <= first) return [choice];
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
}

function readScripts(sections: Sections, name: string, isPackage: boolean): CiJob['scripts'] {
  const own = Object.keys(sections).find(
    (section) =>
      section.startsWith('testenv:') &&
      expandNames(section.slice('testenv:'.length)).includes(name),
  );
  const settings = { ...sections.testenv, ...sections[own ?? ''] };
  const get = (...keys: string[]): string[] =>
    resolveLines(
      keys.flatMap((key) => settings[key] ?? []),
      sections,
      name,
      0,
    );
  const isOn = (key: string): boolean => /^true$/i.test(get(key)[0] ?? '');
  if (isOn('ignore_outcome')) return [];

  const toList = (key: string): string[] => get(key).flatMap((line) => line.split(/\s*,\s*/));
  const extras = toList('extras').join(',');
  const groups = toList('dependency_groups').flatMap((group) => ['--group', group]);
  const installsPackage =
    isPackage && !isOn('skip_install') && !/^true$/i.test(sections.tox?.skipsdist?.[0] ?? '');
  const packages = [
    ...get('deps').flatMap((line) => /^(-[rce])\s*(.+)/.exec(line)?.slice(1) ?? [line]),
    ...groups,
    ...(installsPackage ? ['-e', extras ? `.[${extras}]` : '.'] : []),
  ];
  const env = Object.fromEntries(
    get('setenv', 'set_env')
      .map((line) => line.split(/\s*=\s*(.*)/s).slice(0, 2))
      .filter(([, value]) => value !== undefined && !value.includes('{')),
  );
  const dir = get('changedir', 'change_dir')[0] ?? '.';
  // tox-uv's runner installs what the lockfile pins.
  const install = get('runner').includes('uv-venv-lock-runner')
    ? ['uv', 'sync', ...toList('extras').flatMap((extra) => ['--extra', extra]), ...groups]
        .map(quote)
        .join(' ')
    : `python -m pip install ${packages.map(quote).join(' ')}`;
  return [
    ...(packages.length > 0 ? [{ command: install, dir: '.', env }] : []),
    // A leading dash tells tox to ignore the exit code.
    ...get('commands')
      .filter((line) => !line.startsWith('-') && !/\{[\w[]/.test(line))
      .map((command) => ({ command, dir, env })),
  ];
}

/** Keeps the lines whose condition, such as `dj52:`, holds for the environment, and fills them in. */
function resolveLines(lines: string[], sections: Sections, name: string, depth: number): string[] {
  const factors = name.split('-');
  const holds = (condition: string): boolean =>
    condition
      .split('-')
      .every((factor) => factors.includes(factor.replace('!', '')) !== factor.startsWith('!'));
  return lines.flatMap((line) => {
    const [, condition, rest = line] = /^([\w!.,{} -]+):\s+(.*)$/.exec(line) ?? [];
    if (condition && !expandNames(condition).some(holds)) return [];
    const [, section = '', key = ''] = /^\{\[(.+)\](\w+)\}$/.exec(rest) ?? [];
    if (key)
      return depth < maxDepth
        ? resolveLines(sections[section]?.[key] ?? [], sections, name, depth + 1)
        : [];
    const filled = rest
      .replace(/\{(toxinidir|tox_root)\}/g, '.')
      .replace(/\{(envpython|env_python)\}/g, 'python')
      .replace(/\{(envbindir|env_bin_dir)\}(\/|\{\/\})/g, '')
      .replace(/\{(envname|env_name)\}/g, name)
      .replace(
        /\{(envtmpdir|env_tmp_dir|temp_dir|toxworkdir|work_dir|envlogdir|env_log_dir)\}/g,
        '.tox',
      )
      .replace(/\{([/:])\}/g, '$1')
      .replace(/\{tty:[^:{}]*:?([^{}]*)\}/g, '$1')
      .replace(/\{(?:posargs|env:\w+)(?::([^{}]*))?\}|(?<=\s)\[\]/g, '$1')
      .trim();
    return filled ? [filled] : [];
  });
}

function parseIni(text: string): Sections {
  const sections: Sections = {};
  let section: Sections[string] = {};
  let lines: string[] = [];
  for (const written of text.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/)) {
    const line = written.replace(/(^\s*[#;]|\s#).*/, '').trimEnd();
    const [, header] = /^\[(.+)\]$/.exec(line) ?? [];
    const [, key, value = line] = /^([\w-]+)\s*[=:](.*)$/.exec(line) ?? [];
    if (header) sections[header] = section = {};
    else if (key) section[key] = lines = [];
    if (!header && value.trim()) lines.push(value.trim());
  }
  return sections;
}

function parseToxToml(text: string, source: string): Sections {
  let root: unknown;
  try {
    root = parseToml(text);
  } catch {
    return {};
  }
  if (source === 'pyproject.toml') root = isObject(root) && isObject(root.tool) && root.tool.tox;
  if (!isObject(root)) return {};
  if (typeof root.legacy_tox_ini === 'string') return parseIni(root.legacy_tox_ini);
  const environments = Object.entries(isObject(root.env) ? root.env : {});
  return {
    tox: toSection({ env_list: root.env_list ?? [] }),
    ...(isObject(root.env_run_base) && { testenv: toSection(root.env_run_base) }),
    ...Object.fromEntries(
      environments.map(([name, table]) => [`testenv:${name}`, toSection(table)]),
    ),
  };
}

function toSection(table: unknown): Sections[string] {
  const toWords = (word: unknown): string[] =>
    isObject(word)
      ? [word.default ?? []].flat().flatMap(toWords)
      : [String(word).includes('{') ? String(word) : quote(String(word))];
  const toLines = (value: unknown): string[] => {
    if (isObject(value))
      return Object.entries(value).flatMap(([name, text]) =>
        isObject(text) ? [] : `${name}=${text}`,
      );
    return [value].flat().flatMap((item) => {
      if (Array.isArray(item)) return item.flatMap(toWords).join(' ');
      return isObject(item) ? [] : String(item);
    });
  };
  return Object.fromEntries(
    Object.entries(isObject(table) ? table : {}).map(([key, value]) => [key, toLines(value)]),
  );
}
