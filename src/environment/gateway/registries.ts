import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { parse as parseIni } from 'ini';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isObject } from '../../core/json.ts';
import { getTable, parseTable, type Table, toStrings } from '../../core/tables.ts';
import { getUserHome } from '../sandbox/host.ts';

/** A registry that commands may read. Both addresses end in a slash, and hold no login. */
export interface Registry {
  /** `host` is one that the user has added; `files` needs no special handling. */
  kind: 'npm' | 'pypi' | 'go' | 'cargo' | 'files' | 'host';
  /** The address that commands use, and so the one that lockfiles name. */
  address: string;
  /** Where the requests go: the same address, or the user's mirror of it. */
  upstream: string;
  authorization?: string | undefined;
}

/** What the user's package managers are set to. Only `env` and `readable` go into the sandbox. */
export interface RegistrySettings {
  /** Those with the same address are tried in order. */
  registries: Registry[];
  env: Record<string, string>;
  readable: string[];
  certificateFiles: string[];
  /** A proxy that the settings name, for when the environment names none. */
  proxy?: string | undefined;
}

export const npmAddress = 'https://registry.npmjs.org/';
export const pypiAddress = 'https://pypi.org/simple/';
/** Pipenv's files still name it. */
const formerPypiAddress = 'https://pypi.python.org/simple/';
export const pypiFiles = 'https://files.pythonhosted.org/packages/';
const sumdb = 'sumdb/sum.golang.org/';
const mavenAddresses = ['https://repo.maven.apache.org/maven2/', 'https://repo1.maven.org/maven2/'];
const usualFiles = [
  pypiFiles,
  'https://pypi.org/pypi/',
  'https://static.crates.io/crates/',
  'https://crates.io/api/v1/',
  'https://repo.yarnpkg.com/',
  'https://nodejs.org/dist/',
  'https://nodejs.org/download/release/',
  'https://plugins.gradle.org/m2/',
  'https://services.gradle.org/distributions/',
  'https://dl.google.com/dl/android/maven2/',
];
const certificateVariables = [
  'SSL_CERT_FILE',
  'NODE_EXTRA_CA_CERTS',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'CARGO_HTTP_CAINFO',
];
const systemCertificates = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/cert.pem',
];

/** Reads the user's own settings, never a repository's. `hosts` is the setting `sandbox.hosts`. */
export function readRegistrySettings(hosts: string[]): RegistrySettings {
  const parts = [readNpm(), readPython(), readGo(), readCargo(), readMaven()];
  return {
    registries: [
      ...parts.flatMap((part) => part.registries ?? []),
      ...usualFiles.map((address) => toRegistry('files', address)),
      ...hosts.map((host) => toRegistry('host', host.includes('://') ? host : `https://${host}`)),
    ],
    env: Object.assign({}, ...parts.map((part) => part.env)),
    readable: parts.flatMap((part) => part.readable ?? []),
    certificateFiles: [
      ...parts.flatMap((part) => part.certificateFiles ?? []),
      ...certificateVariables.flatMap((name) => process.env[name] || []),
      ...systemCertificates,
    ],
    proxy: parts.find((part) => part.proxy)?.proxy,
  };
}

/** npm's settings, which pnpm, Yarn 1 and Bun share, and the registry of later Yarns. */
function readNpm(): Partial<RegistrySettings> {
  const variables = readVariables(/^npm_config_/i);
  const files = [
    '/etc/npmrc',
    join(dirname(process.execPath), '../etc/npmrc'),
    String(variables.userconfig ?? '.npmrc'),
  ];
  const config: Table = Object.assign(
    {},
    ...files.map((file) => parseTable(expandVariables(readText(file)), parseIni)),
    variables,
  );
  const yarn = parseTable(expandVariables(readText('.yarnrc.yml')), parseYaml);
  const logins = Object.keys(config)
    .flatMap((key) => /^(\/\/.*?)\/?:(_authToken|_auth|_password)$/.exec(key)?.[1] ?? [])
    .sort((a, b) => b.length - a.length);
  const toNpmRegistry = (url: string, address?: string): Registry => {
    const login = logins.find((prefix) =>
      `${url.replace(/^https?:/, '')}/`.startsWith(`${prefix}/`),
    );
    const get = (name: string): unknown =>
      config[`${login}/:${name}`] ?? config[`${login}:${name}`];
    const token =
      get('_authToken') ?? (url === yarn.npmRegistryServer ? yarn.npmAuthToken : undefined);
    const password = get('_password') && Buffer.from(String(get('_password')), 'base64').toString();
    const basic = get('_auth') ? `Basic ${get('_auth')}` : toBasicLogin(get('username'), password);
    return toRegistry('npm', url, address, token ? `Bearer ${token}` : basic);
  };
  const main = [
    ...toStrings(config.registry),
    ...toStrings(yarn.npmRegistryServer),
    npmAddress,
  ].find(isWebAddress) as string;
  const scopes = Object.entries(config).flatMap(([key, url]) =>
    /^@.*:registry$/.test(key) && isWebAddress(String(url))
      ? [[key, toNpmRegistry(String(url))] as const]
      : [],
  );
  const passedOn = ['nodedir', 'legacy-peer-deps', 'ignore-scripts', 'min-release-age'].filter(
    (key) => key in config,
  );
  return {
    registries: [
      ...[npmAddress, 'https://registry.yarnpkg.com/'].map((address) =>
        toNpmRegistry(main, address),
      ),
      ...scopes.map(([, registry]) => registry),
      // A repository's .npmrc or lockfile may name a registry that the user is logged in to.
      ...[main, ...logins.map((login) => `https:${login}`)]
        .filter((url) => !url.includes('//registry.npmjs.org'))
        .map((url) => toNpmRegistry(url)),
    ],
    env: Object.fromEntries([
      ...scopes.map(([key, { address }]) => [`npm_config_${key}`, address]),
      ...passedOn.map((key) => [`npm_config_${key.replaceAll('-', '_')}`, String(config[key])]),
    ]),
    certificateFiles: toStrings(config.cafile),
    proxy: toStrings(config['https-proxy'] || config.proxy)[0],
  };
}

/** The indexes of pip and uv. */
function readPython(): Partial<RegistrySettings> {
  const files = [
    '/etc/pip.conf',
    '.pip/pip.conf',
    'Library/Application Support/pip/pip.conf',
    '.config/pip/pip.conf',
    process.env.PIP_CONFIG_FILE ?? '',
  ];
  // A value may continue on indented lines.
  const parsed = files.map((file) =>
    parseTable(readText(file).replaceAll(/\n[ \t]+(?=\S+\s*$)(?![\w-]+=)/gm, ' '), parseIni),
  );
  const pip: Table = Object.assign(
    {},
    ...parsed.flatMap(({ global, install }) => [global, install]),
    readVariables(/^PIP_/),
  );
  const uvFiles = ['/etc/uv/uv.toml', '.config/uv/uv.toml'].map((file) =>
    parseTable(readText(file), parseToml),
  );
  const uv: Table = Object.assign({}, ...uvFiles, readVariables(/^UV_/));
  const uvIndexes = [uv.index].flat().map((index) => (isObject(index) ? index : { url: index }));
  const listWords = (...values: unknown[]): string[] =>
    values
      .flatMap(toStrings)
      .flatMap((text) => text.split(/\s+/))
      .map((word) => word.replace(/^[\w-]+=/, ''));
  const [main = pypiAddress] = listWords(
    pip['index-url'],
    uv['default-index'],
    uv['index-url'],
    uvIndexes.find((index) => index.default)?.url,
  ).filter(isWebAddress);
  const extras = listWords(
    pip['extra-index-url'],
    uv['extra-index-url'],
    ...uvIndexes.map((index) => !index.default && index.url),
  )
    .filter(isWebAddress)
    .map((url) => toRegistry('pypi', url));
  const folders = listWords(pip['find-links']).filter((path) => isAbsolute(path));
  const addresses = extras.map(({ address }) => address).join(' ');
  return {
    registries: [
      ...[pypiAddress, formerPypiAddress, undefined].map((address) =>
        toRegistry('pypi', main, address),
      ),
      ...extras,
    ],
    env: {
      ...(addresses && { PIP_EXTRA_INDEX_URL: addresses, UV_EXTRA_INDEX_URL: addresses }),
      ...(folders.length > 0 && { PIP_FIND_LINKS: folders.join(' ') }),
    },
    readable: folders,
    certificateFiles: toStrings(pip.cert),
    proxy: toStrings(pip.proxy)[0],
  };
}

function readGo(): Partial<RegistrySettings> {
  const saved = ['.config/go/env', 'Library/Application Support/go/env'].map(readText).join('\n');
  const get = (name: string): string =>
    process.env[name] || (new RegExp(`^${name}=(.*)`, 'm').exec(saved)?.[1] ?? '');
  const proxies = (get('GOPROXY') || 'direct')
    .replace(/^direct$/, 'https://proxy.golang.org')
    .split(/[,|]/)
    .filter(isWebAddress);
  const passedOn = [
    'GOPRIVATE',
    'GONOPROXY',
    'GONOSUMDB',
    ...(get('GOSUMDB') === 'off' ? ['GOSUMDB'] : []),
  ].filter(get);
  return {
    registries: [
      ...proxies.map((url) => toRegistry('go', url, 'https://proxy.golang.org/')),
      // A proxy may serve the checksum database too.
      ...[
        ...proxies.map((url) => `${url.replace(/\/$/, '')}/${sumdb}`),
        'https://sum.golang.org/',
      ].map((url) => toRegistry('go', url, `https://proxy.golang.org/${sumdb}`)),
    ],
    env: Object.fromEntries(passedOn.map((name) => [name, get(name)])),
  };
}

/** Cargo's sparse registries, and the one that replaces crates.io. */
function readCargo(): Partial<RegistrySettings> {
  const read = (name: string): Table =>
    parseTable(readText(`.cargo/${name}.toml`) || readText(`.cargo/${name}`), parseToml);
  const [config, credentials] = [read('config'), read('credentials')];
  const toVariable = (name: string, key: string): string =>
    `CARGO_REGISTRIES_${name}_${key}`.toUpperCase().replaceAll('-', '_');
  const get = (name: string, key: string): string | undefined =>
    process.env[toVariable(name, key)] ??
    toStrings(
      getTable(credentials, 'registries', name)[key] ?? getTable(config, 'registries', name)[key],
    )[0];
  const toCargoRegistry = (name: string, address?: string): Registry | undefined => {
    const url = String(getTable(config, 'source', name).registry ?? get(name, 'index'));
    return url.startsWith('sparse+http')
      ? toRegistry('cargo', url.slice('sparse+'.length), address, get(name, 'token'))
      : undefined;
  };
  const cratesIo = 'https://index.crates.io/';
  const fromVariables = Object.keys(process.env).flatMap(
    (name) => /^CARGO_REGISTRIES_(.+)_INDEX$/.exec(name)?.[1] ?? [],
  );
  const others = [...Object.keys(getTable(config, 'registries')), ...fromVariables].flatMap(
    (name) => {
      const registry = toCargoRegistry(name);
      return registry ? [{ name, registry }] : [];
    },
  );
  const mirror = toCargoRegistry(
    String(getTable(config, 'source', 'crates-io')['replace-with']),
    cratesIo,
  );
  return {
    registries: [
      mirror ?? toRegistry('files', cratesIo),
      ...others.map(({ registry }) => registry),
    ],
    env: Object.fromEntries(
      others.map(({ name, registry }) => [toVariable(name, 'index'), `sparse+${registry.address}`]),
    ),
    certificateFiles: toStrings(getTable(config, 'http').cainfo),
    proxy: toStrings(getTable(config, 'http').proxy)[0],
  };
}

/** Maven Central or its mirror, and behind it the repositories of the user's active profiles. Gradle uses them too. */
function readMaven(): Partial<RegistrySettings> {
  const parser = new XMLParser({
    parseTagValue: false,
    tagValueProcessor: (_tag, text) => expandVariables(text),
  });
  const settings = getTable(
    parseTable(readText('.m2/settings.xml'), (text) => parser.parse(text)),
    'settings',
  );
  const list = (owner: Table, plural: string, singular: string): Table[] =>
    [getTable(owner, plural)[singular]].flat().filter(isObject);
  const active = toStrings(getTable(settings, 'activeProfiles').activeProfile);
  const repositories = list(settings, 'profiles', 'profile')
    .filter(
      (profile) =>
        active.includes(String(profile.id)) ||
        getTable(profile, 'activation').activeByDefault === 'true',
    )
    .flatMap((profile) => [
      ...list(profile, 'repositories', 'repository'),
      ...list(profile, 'pluginRepositories', 'pluginRepository'),
    ]);
  const sources = [...repositories, { id: 'central', url: mavenAddresses[0] }].map(
    (repository) =>
      list(settings, 'mirrors', 'mirror').find(({ mirrorOf }) => {
        const patterns = String(mirrorOf).split(/\s*,\s*/);
        return (
          !patterns.includes(`!${repository.id}`) &&
          patterns.some((pattern) => [repository.id, '*', 'external:*'].includes(pattern))
        );
      }) ?? repository,
  );
  const proxy = list(settings, 'proxies', 'proxy').find((entry) => entry.active !== 'false');
  const proxyLogin = proxy?.username
    ? `${[proxy.username, proxy.password].map((part) => encodeURIComponent(String(part))).join(':')}@`
    : '';
  return {
    registries: sources
      .filter(({ url }) => isWebAddress(String(url)))
      .flatMap(({ id, url }) => {
        const server = list(settings, 'servers', 'server').find((entry) => entry.id === id);
        return [...mavenAddresses, undefined].map((address) =>
          toRegistry(
            'files',
            String(url),
            address,
            toBasicLogin(server?.username, server?.password),
          ),
        );
      }),
    proxy: proxy && `http://${proxyLogin}${proxy.host}:${proxy.port ?? 8080}`,
  };
}

/** The login is the one given, else the one in the URL, else the one in `~/.netrc`. */
function toRegistry(
  kind: Registry['kind'],
  url: string,
  address?: string,
  authorization?: string,
): Registry {
  const { origin, pathname, hostname, username, password } = new URL(url);
  const upstream = `${origin}${pathname.replace(/\/*$/, '/')}`;
  const machine = readText(process.env.NETRC || '.netrc')
    .split(/\b(?:machine|default)\s+/)
    .find((entry) => entry.split(/\s/)[0] === hostname);
  const saved = ['login', 'password'].map(
    (key) => new RegExp(`\\s${key}\\s+(\\S+)`).exec(machine ?? '')?.[1],
  );
  const [user, secret] = username ? [username, password].map(decodeURIComponent) : saved;
  return {
    kind,
    address: address ?? upstream,
    upstream,
    authorization: authorization ?? toBasicLogin(user, secret),
  };
}

function toBasicLogin(user: unknown, password: unknown): string | undefined {
  return user ? `Basic ${Buffer.from(`${user}:${password ?? ''}`).toString('base64')}` : undefined;
}

function isWebAddress(text: string): boolean {
  return /^https?:\/\//.test(text) && URL.canParse(text);
}

/** Returns the variables with a prefix as settings: `PIP_INDEX_URL` is `index-url`. */
function readVariables(prefix: RegExp): Table {
  const toKey = (name: string): string =>
    name.includes(':') ? name : name.toLowerCase().replaceAll('_', '-');
  const entries = Object.entries(process.env).filter(([name, value]) => value && prefix.test(name));
  return Object.fromEntries(
    entries.map(([name, value]) => [toKey(name.replace(prefix, '')), value]),
  );
}

function expandVariables(text: string): string {
  return text.replaceAll(/\$\{(?:env\.)?(\w+)\??\}/g, (_, name: string) => process.env[name] ?? '');
}

/** Reads a file that is absolute or in the user's home folder. One that cannot be read is empty. */
export function readText(file: string): string {
  const [folder = '', ...rest] = file.split('/');
  const moved = { '.cargo': process.env.CARGO_HOME, '.config': process.env.XDG_CONFIG_HOME }[
    folder
  ];
  try {
    return readFileSync(moved ? join(moved, ...rest) : resolve(getUserHome(), file), 'utf8');
  } catch {
    return '';
  }
}
