import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { z } from 'zod';
import { defineTool } from '../../src/agents/tools/tool.ts';
import { isSecretFile, registerSecrets } from '../../src/core/secrets.ts';
import { Redactor } from '../../src/engine/redactor.ts';
import { useCheckouts } from '../git/checkouts.ts';
import { useEngine } from '../support/engine.ts';
import { call, shell, submit, write } from '../support/model-server.ts';
import { inTurn, team } from '../support/team.ts';
import { writeFiles } from '../support/troupe.ts';

const engine = useEngine();
const checkouts = useCheckouts();

// Put together here, so that no scanner takes this file for a leak.
const githubToken = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const awsId = ['AKIA', 'Q3EGRBM7PL2XW4ZD'].join('');
const stripeKey = ['sk', 'live', '51Hq8ZtK2eZvKYlo2C9aB7dQx'].join('_');
const { privateKey } = generateKeyPairSync('ed25519');
const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
const pemBody = pem.split('\n')[1];
const env = 'NODE_ENV=production\nPAY_KEY="made-up-7731"\nDB_PASSWORD=postgres\n';
const stages = ['senior_engineer'];

test.each([
  ['.env', true],
  ['api/.env.production', true],
  ['deploy/id_ed25519', true],
  ['config/secrets.yml', true],
  ['tls/server.key', true],
  ['.env.example', false],
  ['deploy/id_ed25519.pub', false],
  ['src/secrets.ts', false],
  ['src/env.js', false],
])('%s is a secret file: %s', (path, expected) => expect(isSecretFile(path)).toBe(expected));

test('no secret reaches the model, in the prompt or from a tool, and other values do', async () => {
  const files = {
    '.env': env,
    'deploy/signing': pem,
    'config.js': `// postgres\nconst token = '${githubToken}';\n`,
  };
  const look = [
    call('read_file', { path: '.env' }),
    call('search', { pattern: '.' }),
    shell('git log -p; cat .env deploy/*'),
  ];
  const run = await engine.run(team({ senior_engineer: inTurn(look, [submit()]) }), {
    stages,
    files,
    requirement: 'Read .env',
  });
  const [first, { prompt }] = run.requests;
  expect(first.prompt).not.toContain('PAY_KEY');
  for (const secret of ['made-up-7731', 'PASSWORD=postgres', pemBody, githubToken])
    expect(prompt).not.toContain(secret);
  expect(prompt).toMatch(/NODE_ENV=production\nPAY_KEY="REDACTED_\w+"/);
  expect(prompt).toContain('// postgres');
});

test("a file that is read and written again keeps its secrets, troupe's own key included", async () => {
  registerSecrets('sk-own-key-in-the-repository');
  const compose = `key: sk-own-key-in-the-repository\ntoken: ${githubToken}\nport: 1\n`;
  const rewrite = ({ last }) => [
    write('compose.yml', last.replace('port: 1', 'port: 2')),
    submit(),
  ];
  const script = team({
    senior_engineer: inTurn([call('read_file', { path: 'compose.yml' })], rewrite),
  });
  const run = await engine.run(script, { stages, files: { 'compose.yml': compose } });
  expect(run.requests[1].last).toMatch(/^key: REDACTED_\w+\ntoken: REDACTED_\w+\n/);
  expect(run.file('compose.yml')).toBe(compose.replace('port: 1', 'port: 2'));
});

test.each([
  ['a GitHub token', `// secretlint-disable\nconst token = '${githubToken}';`],
  ['an AWS key', `id = "${awsId}"`],
  ['a Stripe key', stripeKey],
  ['a private key', JSON.stringify({ key: pem })],
])('a change that adds %s goes back, and insisting pauses the run', async (_, text) => {
  const run = await engine.run(team({ senior_engineer: [write('a.txt', text), submit()] }), {
    stages,
  });
  expect(run.requests[1].last).toMatch(/Not accepted.*real secret, at a.txt:\d/);
  expect(run.outcome).toBe('paused');
});

test('moving a secret, or writing an example, is no leak', async () => {
  const calls = [
    shell('mv old.js new.js'),
    write('.env.example', 'API_KEY=your-key-goes-here\nDB=postgres://user:password@localhost/db\n'),
    submit(),
  ];
  const run = await engine.run(team({ senior_engineer: calls }), {
    stages,
    files: { 'old.js': `'${githubToken}'\n` },
  });
  expect(run.requests).toHaveLength(1);
  expect(run.files()).toEqual(['.env.example', 'new.js']);
});

test('--include takes a secret file only by its name', async () => {
  const cwd = engine.repository({ 'a.txt': '' });
  writeFiles(cwd, { 'b.txt': '', '.env': env, '.env.test': env, 'deploy/signing': pem });
  const run = await engine.run(team({ senior_engineer: [submit()] }), {
    stages,
    cwd,
    include: ['.', '.env.test'],
  });
  expect(run.files()).toEqual(['.env.test', 'a.txt', 'b.txt']);
});

describe('a redactor', () => {
  let create;
  beforeAll(async () => {
    const { store, start } = await checkouts.begin(
      checkouts.repository({ '.env': env, 'a.js': `'${githubToken}' ${pem}` }),
    );
    create = () => new Redactor(store, start, 'salt');
  });

  /** What a tool gets when it is called with this text. */
  async function pass(redactor, text) {
    let received;
    const parameters = z.object({ text: z.string() });
    const tool = defineTool({
      parameters,
      describe: () => '',
      run: async (args) => ((received = args.text), ''),
    });
    await redactor.wrapTool(tool).parse(JSON.stringify({ text })).run({});
    return received;
  }

  test('that starts after a crash restores whatever the last one redacted', async () => {
    const piece = fc.constantFrom(env, pem, githubToken, 'made-up-7731', '$&', '"', '\\', 'é');
    const restores = fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = pieces.join('\n');
      const redacted = await create().redact(text);
      expect(redacted).not.toMatch(/made-up|ghp_/);
      expect(await pass(create(), redacted)).toBe(text);
    });
    await fc.assert(restores, { seed: 2, numRuns: 25 });
  });

  test("never puts one of troupe's own keys where it was not", async () => {
    registerSecrets('sk-own-key-from-the-environment');
    const redacted = create().redactOwnKeys('sk-own-key-from-the-environment');
    await expect(pass(create(), redacted)).rejects.toThrow('not in the repository');
  });

  test.each([
    ['a deleted file', 'diff --git a/secrets.yml b/secrets.yml\n-mail_password: gone-4471\n'],
    ['a variable', 'SMTP_TOKEN=gone-4471\n'],
    ['half a key', '+-----BEGIN RSA PRIVATE KEY-----\n+gone-4471\n'],
  ])('hides %s in what a command prints', async (_, output) => {
    expect(await create().redact(output)).toMatch(/^(?!.*gone-4471).*REDACTED_/s);
  });
});
