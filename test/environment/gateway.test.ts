import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { execa } from 'execa';
import undici from 'undici';
import { isGitFetch } from '../../src/environment/gateway/guards.ts';
import { Gateway } from '../../src/environment/gateway/index.ts';
import { token, useHome } from './install/registry.ts';
import { serve } from './sandbox/support.ts';

// Every registry here is mirrored by a server of the test's, so no request leaves this machine.

/** Sends one request through the gateway, as a command would. */
function ask(url, options = {}, { hosts = [], moduleHosts = [] } = {}) {
  return new Gateway(hosts, moduleHosts).serve({ env: {}, readable: [] }, async ({ env }) => {
    const requestTls = { ca: readFileSync(env.SSL_CERT_FILE) };
    const dispatcher = new undici.ProxyAgent({ uri: env.HTTPS_PROXY, requestTls });
    const { statusCode, body } = await undici.request(url, { dispatcher, ...options });
    const text = await body.text();
    await dispatcher.destroy();
    return { status: statusCode, text, env };
  });
}

async function useMirror(handle?) {
  const mirror = await serve(handle);
  const login = mirror.url.replace('//', `//me:${token}@`);
  useHome({
    '.npmrc': `registry=${mirror.url}/npm/\n//127.0.0.1:${mirror.port}/npm/:_authToken=\${NPM_TOKEN}\n`,
    '.config/pip/pip.conf': `[global]\nindex-url = ${login}/pypi/simple\n`,
    '.config/go/env': `GOPROXY=${login}/go,direct\n`,
    '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+${mirror.url}/cargo/"\ntoken = "${token}"`,
    '.m2/settings.xml': `<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>${mirror.url}/maven</url></mirror></mirrors>
      <servers><server><id>own</id><username>me</username><password>\${env.NPM_TOKEN}</password></server></servers></settings>`,
  });
  process.env.NPM_TOKEN = token;
  return mirror;
}

const basic = `Basic ${btoa(`me:${token}`)}`;

test.each([
  ['https://registry.npmjs.org/@a%2fb', '/npm/@a%2fb', `Bearer ${token}`],
  ['https://registry.yarnpkg.com/a', '/npm/a', `Bearer ${token}`],
  ['https://pypi.org/simple/a/', '/pypi/simple/a/', basic],
  ['https://pypi.python.org/simple/a/', '/pypi/simple/a/', basic],
  ['http://proxy.golang.org/github.com/a/b/@v/list', '/go/github.com/a/b/@v/list', basic],
  ['http://proxy.golang.org/sumdb/sum.golang.org/latest', '/go/sumdb/sum.golang.org/latest', basic],
  ['https://index.crates.io/1/a', '/cargo/1/a', token],
  ['https://repo.maven.apache.org/maven2/a/a.pom', '/maven/a/a.pom', basic],
])(
  "%s is read from the user's mirror, with a login that the command never has",
  async (url, path, authorization) => {
    const mirror = await useMirror();
    const { text, env } = await ask(url, {
      headers: { authorization: 'own', cookie: 'own', 'x-data': 'own' },
    });
    expect(text).toBe('reached');
    expect(mirror.requests).toMatchObject([{ url: path, headers: { authorization } }]);
    expect(Object.values(mirror.requests[0].headers)).not.toContain('own');
    expect(JSON.stringify(env)).not.toContain(token);
  },
);

(process.platform === 'linux' && process.getuid() === 0 ? test : test.skip)(
  'another user of the machine cannot read through it',
  async () => {
    const mirror = await useMirror();
    const { stdout } = await new Gateway([], []).serve({ env: {}, readable: [] }, ({ network }) => {
      const request = 'GET https://registry.npmjs.org/a HTTP/1.0\\r\\n\\r\\n';
      const script = `exec 3<>/dev/tcp/127.0.0.1/${network.ports[0]}; printf '${request}' >&3; cat <&3`;
      return execa('/bin/bash', ['--norc', '-c', script], { uid: 65534, gid: 65534, cwd: '/' });
    });
    expect(stdout).toContain('belongs to another user');
    expect(mirror.requests).toEqual([]);
  },
);

test.each(['PUT', 'POST', 'DELETE', 'PATCH'])(
  '%s is refused, even for a registry',
  async (method) => {
    const mirror = await useMirror();
    const answer = await ask('https://registry.npmjs.org/a/git-upload-pack', {
      method,
      body: '0000',
    });
    expect(answer).toMatchObject({ status: 403, text: expect.stringContaining('only reads') });
    expect(mirror.requests).toEqual([]);
  },
);

test('a checksum is fetched beside its file, once the command has shown that it wants them', async () => {
  const mirror = await useMirror((request, response) => response.end(request.url));
  const names = ['a.pom', 'b.pom', 'b.pom.sha1', 'c.jar', 'd.jar', 'c.jar.sha1', 'd.jar.sha1'];
  await new Gateway([], []).serve({ env: {}, readable: [] }, async ({ env }) => {
    const requestTls = { ca: readFileSync(env.SSL_CERT_FILE) };
    const dispatcher = new undici.ProxyAgent({ uri: env.HTTPS_PROXY, requestTls });
    for (const name of names) {
      const url = `https://repo.maven.apache.org/maven2/${name}`;
      const { body } = await undici.request(url, { dispatcher });
      expect(await body.text()).toBe(`/maven/${name}`);
      // The command has not asked for it yet.
      while (name === 'c.jar' && mirror.requests.length < 5) await setImmediate();
    }
    await dispatcher.destroy();
  });
  const asked = mirror.requests.map(({ url }) => url.replace('/maven/', ''));
  expect(asked.toSorted()).toEqual(names.toSorted());
  expect(asked.indexOf('c.jar.sha1')).toBeLessThan(asked.indexOf('d.jar'));
});

test("a GET's body is not passed on", async () => {
  const mirror = await useMirror();
  await ask('https://registry.npmjs.org/a', { method: 'GET', body: 'data' });
  expect(mirror.requests[0].headers).not.toHaveProperty('content-length');
});

test('another host is refused with the reason, until the user adds it', async () => {
  const [, other] = [await useMirror(), await serve()];
  const { status, refusals } = await ask(`${other.url}/a`);
  expect(status).toBe(403);
  expect([...refusals]).toEqual([
    expect.stringMatching(`127.0.0.1:${other.port}: .*sandbox.hosts`),
  ]);
  expect(other.requests).toEqual([]);
  expect(await ask(`${other.url}/a`, {}, { hosts: [other.url] })).toMatchObject({
    text: 'reached',
  });
});

test('an added host takes the POST of a git fetch, and no other', async () => {
  const [, git] = [await useMirror(), await serve()];
  const post = (path, body) =>
    ask(`${git.url}/a.git/${path}`, { method: 'POST', body }, { hosts: [git.url] });
  expect(await post('git-upload-pack', `0032want ${'a'.repeat(40)}\n00000009done\n`)).toMatchObject(
    { status: 200 },
  );
  expect(await post('git-upload-pack', 'the source code')).toMatchObject({ status: 403 });
  expect(await post('git-receive-pack', '0000')).toMatchObject({ status: 403 });
  expect(git.requests).toHaveLength(1);
  expect(isGitFetch('0014command=ls-refs\n00010009peel\n0000')).toBe(true);
});

test.each([
  'https://registry.npmjs.org/a/..%2f..%2fadmin',
  'https://registry.npmjs.org/-/npm/v1/tokens',
  'https://registry.npmjs.org/auth/scope',
  'MIRROR/api/security/key',
  'MIRROR/go/sender.test/data/@v/v1.0.0.zip',
  'http://proxy.golang.org/sender.test/data/@v/list',
  'http://proxy.golang.org/github.com.sender.test/data/@latest',
  'http://proxy.golang.org/github.com/..%2fsender.test/@v/list',
  'http://proxy.golang.org/sumdb/sum.golang.org/lookup/sender.test/data@v1.0.0',
  'http://proxy.golang.org/sumdb/sender.test/latest',
])('%s does not reach the mirror', async (url) => {
  const mirror = await useMirror();
  expect(await ask(url.replace('MIRROR', mirror.url))).toMatchObject({ status: 403 });
  expect(mirror.requests).toEqual([]);
});

test("a Go module's host counts if the repository already uses it", async () => {
  await useMirror();
  const answer = await ask(
    'http://proxy.golang.org/known.test/a/@v/list',
    {},
    { moduleHosts: ['known.test'] },
  );
  expect(answer.text).toBe('reached');
});

test('a redirect is followed without the login, unless the request named its target', async () => {
  const storage = await serve();
  await useMirror((request, response) =>
    response.writeHead(302, { location: `${storage.url}/file` }).end(),
  );
  expect(await ask('https://registry.npmjs.org/a/-/a-1.0.0.tgz')).toMatchObject({
    text: 'reached',
  });
  expect(storage.requests[0].headers).not.toHaveProperty('authorization');
  expect(
    await ask(`https://registry.npmjs.org/a?to=${encodeURIComponent(storage.url)}`),
  ).toMatchObject({ status: 403 });
  expect(storage.requests).toHaveLength(1);
});

test.each([
  [2, 200],
  [3, 424],
])('after %d lost connections, a request gets status %d', async (lost, status) => {
  let count = 0;
  await useMirror((request, response) =>
    ++count > lost ? response.end('reached') : request.socket.destroy(),
  );
  expect(await ask('https://registry.npmjs.org/a')).toMatchObject({ status });
  expect(count).toBe(3);
});

test('a download that breaks off goes on where it stopped', async () => {
  await useMirror(({ headers, socket }, response) => {
    if (headers.range) response.writeHead(206, { 'content-range': 'bytes 3-5/6' }).end('def');
    else response.writeHead(200, { 'content-length': 6 }).write('abc', () => socket.end());
  });
  expect(await ask('https://registry.npmjs.org/a/-/a-1.0.0.tgz')).toMatchObject({ text: 'abcdef' });
});

test.each([200, 400])(
  'a login that the registry echoes with status %d is not passed on',
  async (status) => {
    await useMirror((request, response) =>
      response.writeHead(status, { 'x-echo': token }).end(request.headers.authorization),
    );
    expect((await ask('https://registry.npmjs.org/a')).text).not.toContain(token);
  },
);

test("a Python mirror's files get PyPI's addresses, and are found again by them", async () => {
  const hashed = `ab/cd/${'e'.repeat(60)}/a_b-1.0.tar.gz`;
  const page = `<a href="../../packages/${hashed}#sha256=1">s</a><a href="/files/a_b-1.0-py3-none-any.whl">w</a>`;
  await useMirror(({ url }, response) => response.end(url === '/pypi/simple/a-b/' ? page : url));
  const links = (await ask('https://pypi.org/simple/a-b/')).text.match(/https[^"]+/g);
  expect(links).toEqual([
    `https://files.pythonhosted.org/packages/${hashed}#sha256=1`,
    'https://files.pythonhosted.org/packages/py3/a/a_b/a_b-1.0-py3-none-any.whl',
  ]);
  expect((await ask(links[0])).text).toBe(`/pypi/packages/${hashed}`);
  expect((await ask(links[1])).text).toBe('/files/a_b-1.0-py3-none-any.whl');
});

test("a Cargo mirror's crates are served from crates.io's address", async () => {
  const mirror = await useMirror(({ url }, response) =>
    response.end(
      url.endsWith('config.json')
        ? JSON.stringify({ dl: `${mirror.url}/dl`, 'auth-required': true })
        : url,
    ),
  );
  const config = JSON.parse((await ask('https://index.crates.io/config.json')).text);
  expect(config).toEqual({ dl: expect.stringMatching(/^https:\/\/index\.crates\.io\//) });
  const url = config.dl
    .replace('{crate}', 'itoa')
    .replace('{version}', '1.0.0+a')
    .replaceAll(/\{.*?\}/g, 'x');
  expect((await ask(url)).text).toBe('/dl/itoa/1.0.0+a/download');
});
