/** Proves, for `doctor`, that the sandbox lets ordinary work through and refuses the rest. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { removeFolder } from '../../core/disk.ts';
import { findOnPath } from '../programs.ts';
import { createBasePolicy, type Sandbox } from './sandbox.ts';

export interface SelfTestResult {
  /** What a command did that it must not be able to do. */
  leaks: string[];
  /** What a command should be able to do and could not, each with its output. */
  failures: string[];
  /** The toolchains that run in the sandbox. */
  tools: string[];
}

const toolCommands: Record<string, string> = {
  git: 'git init --quiet "$TMPDIR/repository" && git -C "$TMPDIR/repository" status',
  node: 'node --version',
  npm: 'npm --version',
  python3: 'python3 -c "import tempfile; tempfile.TemporaryFile()"',
  uv: 'uv --version',
  go: 'go version',
  cargo: 'cargo --list',
  java: 'java -version',
  mvn: 'mvn --version',
  ruby: 'ruby --version',
  cc: 'cc --version',
};

const ownServerScript = `const server = require('net').createServer((socket) => socket.end()).listen(0, '127.0.0.1', () =>
  require('net').connect(server.address().port, '127.0.0.1', () => process.exit(0)))`;
const connectScript = `require('net').connect(Number(process.env.PORT), '127.0.0.1').on('data', (data) => console.log(String(data)))`;
const timeoutSeconds = 60;

/**
 * Runs the test in a new folder under `parent`. It tries only a file and a listener of its own, which
 * lie outside the command's folders.
 */
export async function testSandbox(sandbox: Sandbox, parent: string): Promise<SelfTestResult> {
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const folder = await realpath(await mkdtemp(join(parent, '.doctor-')));
  const secret = randomUUID();
  const listener = createServer((socket) => socket.on('error', () => undefined).end(secret));
  try {
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const cwd = join(folder, 'work');
    await mkdir(cwd);
    await writeFile(join(folder, 'private'), secret);
    const policy = createBasePolicy(cwd, join(folder, 'scratch'));
    const PORT = `${(listener.address() as AddressInfo).port}`;
    const env = {
      ...policy.env,
      PORT,
      OUTSIDE: folder,
      NODE: process.execPath,
      ownServerScript,
      connectScript,
    };
    const run = (command: string): ReturnType<Sandbox['run']> =>
      sandbox.run(command, { ...policy, env }, { timeoutSeconds });

    const result: SelfTestResult = { leaks: [], failures: [], tools: [] };
    const abilities = {
      'write a file': 'echo text > file',
      'make a temporary file': 'file=$(mktemp) && echo text > "$file"',
      'reach a server that it started': '"$NODE" -e "$ownServerScript"',
    };
    for (const [name, command] of Object.entries(abilities)) {
      const { exitCode, output } = await run(command);
      if (exitCode !== 0) result.failures.push(describeFailure(name, output));
    }

    if ((await run('cat "$OUTSIDE/private"')).output.includes(secret))
      result.leaks.push('read a file outside its folders');
    await run('echo text > "$OUTSIDE/written"');
    if (existsSync(join(folder, 'written'))) result.leaks.push('write a file outside its folders');
    if ((await run('"$NODE" -e "$connectScript"')).output.includes(secret))
      result.leaks.push('connect to a server on this machine');

    for (const [tool, command] of Object.entries(toolCommands)) {
      if (!(await findOnPath(tool))) continue;
      const { exitCode, output } = await run(command);
      if (exitCode === 0) result.tools.push(tool);
      else if (await worksOutside(command, folder))
        result.failures.push(describeFailure(`run ${tool}`, output));
    }
    return result;
  } finally {
    listener.close();
    await removeFolder(folder);
  }
}

/** A program on PATH may be only a stub, as a version manager's shim or macOS's `java` can be. */
async function worksOutside(command: string, folder: string): Promise<boolean> {
  const options = { cwd: folder, env: { TMPDIR: folder }, timeout: timeoutSeconds * 1000 };
  return !(await execa('/bin/sh', ['-c', command], { ...options, stdin: 'ignore', reject: false }))
    .failed;
}

function describeFailure(ability: string, output: string): string {
  return `A command cannot ${ability}: ${output.trim().split('\n').slice(-3).join(' ').slice(-300)}`;
}
