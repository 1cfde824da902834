import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startBuilder } from '../../src/builder/server.ts';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export function afterThisTest(cleanUp) {
  cleanUps.push(cleanUp);
}

/** A temporary project that holds `files`. */
export function makeProject(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'troupe-builder-'));
  afterThisTest(() => rmSync(root, { recursive: true }));
  const write = (name, content) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, write, read: (name = 'pipeline.yaml') => readFileSync(join(root, name), 'utf8') };
}

export async function serveProject(files) {
  const project = makeProject(files);
  const { url, close } = await startBuilder(project.root);
  afterThisTest(close);
  return { ...project, url };
}
