import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRun } from '../../support/checkout.ts';

const cleanups = [];
const originalEnv = { ...process.env };

afterEach(() => {
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, originalEnv);
  for (const cleanup of cleanups.splice(0)) cleanup();
});

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-')));
  cleanups.push(() => rmSync(folder, { recursive: true, force: true }));
  write(folder, files);
  return folder;
}

/** A shell on a new checkout that holds `files`. It is a check's, with no gateway, unless `purpose` says otherwise. */
export async function shellWith(
  sandbox,
  files = {},
  { purpose = 'check', folder = folderWith(), ...options } = {},
) {
  const run = await startRun(sandbox, folder, files, options);
  return { ...run, ...toShell(await run.open(purpose)) };
}

/** `output` runs a command that must succeed. */
export function toShell({ shell, ...checkout }) {
  const run = (command, limits = {}) => shell.run(command, { timeoutSeconds: 200, ...limits });
  const output = async (command) => {
    const result = await run(command);
    expect(result).toMatchObject({
      exitCode: 0,
      output: result.exitCode === 0 ? result.output : '',
    });
    return result.output.trim();
  };
  return { ...shell, ...checkout, run, output };
}

/** An HTTP server on the loopback, or on a Unix socket, that records its requests. */
export async function serve(
  handle = (request, response) => response.end('reached'),
  socket = undefined,
) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(request, response);
  });
  await once(socket ? server.listen(socket) : server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, requests };
}

export async function until(condition) {
  while (!condition()) await sleep(20);
}

/** A command that prints the answer of an HTTP server, or `refused`. */
export function get(target) {
  return `node -e 'http.get(${JSON.stringify(target)}, (r) => r.pipe(process.stdout)).on("error", () => console.log("refused"))'`;
}
