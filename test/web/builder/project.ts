import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startBuilder } from '../../../src/web/builder/server.ts';
import { writeFiles } from '../../support/troupe.ts';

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
  writeFiles(root, files);
  const write = (name, content) => writeFiles(root, { [name]: content });
  return { root, write, read: (name = 'pipeline.yaml') => readFileSync(join(root, name), 'utf8') };
}

export async function serveProject(files) {
  const project = makeProject(files);
  const { url, close } = await startBuilder(project.root);
  afterThisTest(close);
  return { ...project, url };
}
