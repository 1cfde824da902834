import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openMirror } from '../../../src/environment/dependencies/maven/mirror.ts';
import { remotesFor } from '../../../src/environment/dependencies/maven/remotes.ts';
import { Tree } from '../../../src/environment/dependencies/tree.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { slow } from '../../support/slow.ts';
import { testWith } from '../../verify/runners/checkout.ts';
import { folderWith, serve, shellWith } from '../sandbox/support.ts';

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});

testWith('go')('a Go module that an engineer adds can be tidied and built offline', async () => {
  const shell = shellWith(sandbox, {
    'go.mod': 'module a\n\ngo 1.20\n\nrequire github.com/google/uuid v1.6.0\n',
    'a.go': 'package a\n\nimport _ "github.com/google/uuid"\n',
  });
  expect(await shell.output('go mod tidy && go list -deps . && cat go.sum')).toMatch(
    /google\/uuid\n[^]*uuid v1.6.0 h1:/,
  );
});

testWith('go')('a proxy that is down is no fault for an agent to fix', async () => {
  const proxy = await serve((request, response) => response.writeHead(503).end());
  process.env.GOPROXY = proxy.url;
  const running = shellWith(sandbox, {
    'go.mod': 'module a\nrequire example.com/absent v1.0.0\n',
  }).run('true');
  await expect(running).rejects.toThrow('could not be reached');
});

testWith('cargo')(
  "a workspace's crates build offline, and the download ignores the tree's cargo settings",
  async () => {
    const other = await serve();
    const shell = shellWith(sandbox, {
      'Cargo.toml': '[workspace]\nmembers = ["app"]\nresolver = "2"',
      '.cargo/config.toml': `[http]\nproxy = "${other.url}"`,
      'Cargo.lock': 'version = 3\n',
      'app/Cargo.toml':
        '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[[bin]]\nname = "app"\n[dependencies]\nitoa = "1"',
      'app/src/main.rs': 'fn main() { println!("{}", itoa::Buffer::new().format(42)) }',
    });
    expect(await shell.updateLockfiles()).toEqual({
      'Cargo.lock': expect.stringContaining('name = "itoa"'),
    });
    expect(await shell.output('cargo run --quiet')).toBe('42');
    expect(other.requests).toEqual([]);
  },
);

testWith('cargo')("a crate from a git repository of a model's choosing is refused", async () => {
  const { url } = await serve();
  const shell = shellWith(sandbox, { 'Cargo.toml': `[dependencies]\na = { git = "${url}" }` });
  expect((await shell.run('true')).output).toContain('not in a package registry');
});

describe('Maven', () => {
  slow(testWith('mvn'))('an artifact that no repository has fails the command', async () => {
    const remote = await serve((request, response) => response.writeHead(404).end());
    const settings = `<settings><mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>${remote.url}</url></mirror></mirrors></settings>`;
    Object.assign(process.env, {
      HOME: folderWith({ '.m2/settings.xml': settings }),
      XDG_CACHE_HOME: folderWith(),
      NO_PROXY: '127.0.0.1',
    });
    const coordinates = (name) =>
      `<groupId>x</groupId><artifactId>${name}</artifactId><version>1</version>`;
    const pom = `<project><modelVersion>4.0.0</modelVersion><parent>${coordinates('absent')}</parent>${coordinates('app')}</project>`;
    const result = await shellWith(sandbox, { 'pom.xml': pom }).run('true');
    expect(result).toMatchObject({ exitCode: 1, output: expect.stringContaining('x:absent') });
    expect(remote.requests[0].url).toBe('/x/absent/1/absent-1.pom');
  });

  test('the mirror fetches with the login, keeps what it fetched, and serves nothing else', async () => {
    process.env.NO_PROXY = '127.0.0.1';
    const remote = await serve((request, response) =>
      response.writeHead(request.url === '/m2/a/1/a-1.jar' ? 200 : 404).end('jar'),
    );
    const repository = folderWith();
    const mirror = await openMirror([{ url: `${remote.url}/m2/`, login: 'user:pass' }], repository);
    const statusOf = async (path) => (await fetch(`http://127.0.0.1:${mirror.port}${path}`)).status;
    try {
      expect([
        await statusOf('/a/1/a-1.jar'),
        await statusOf('/a/1/a-1.jar.sha1'),
        await statusOf('/b.jar'),
      ]).toEqual([200, 200, 404]);
      expect(await statusOf('/a/..%2f..%2fsecret')).toBe(404);
    } finally {
      mirror.close();
    }
    expect(remote.requests.map(({ url }) => url)).toEqual(['/m2/a/1/a-1.jar', '/m2/b.jar']);
    expect(remote.requests[0].headers.authorization).toBe(`Basic ${btoa('user:pass')}`);
    expect(existsSync(join(repository, 'a/1/a-1.jar'))).toBe(true);
  });

  test("the user's mirror gets its password; a POM's repository gets none, and counts only from the user's copy", async () => {
    const settings = `<settings>
      <mirrors><mirror><id>corp</id><mirrorOf>central</mirrorOf><url>https://corp.invalid</url></mirror></mirrors>
      <servers><server><id>corp</id><username>me</username><password>\${env.PASSWORD}</password></server></servers></settings>`;
    Object.assign(process.env, {
      HOME: folderWith({ '.m2/settings.xml': settings }),
      PASSWORD: 'a&b',
    });
    const pom = (url) => ({
      'pom.xml': `<project><repositories><repository><id>corp</id><url>${url}</url></repository></repositories></project>`,
    });
    const tree = new Tree(
      folderWith(pom('https://model.invalid')),
      [],
      folderWith(pom('https://own.invalid')),
    );
    expect(await remotesFor(tree, ['pom.xml'])).toEqual([
      { url: 'https://corp.invalid', login: 'me:a&b' },
      { url: 'https://own.invalid' },
    ]);
  });
});
