import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRunId, getRunFolder } from '../../src/git/run-folder.ts';

test('runs with the same requirement never get the same id', () => {
  const { TROUPE_HOME = '' } = process.env;
  const home = (process.env.TROUPE_HOME = mkdtempSync(join(tmpdir(), 'troupe-ids-')));
  try {
    // By chance alone, about 30 of these would repeat.
    const ids = Array.from({ length: 2000 }, () => {
      const id = createRunId('Update the dependencies');
      mkdirSync(getRunFolder(id), { recursive: true });
      return id;
    });
    expect(new Set(ids).size).toBe(2000);
  } finally {
    process.env.TROUPE_HOME = TROUPE_HOME;
    rmSync(home, { recursive: true });
  }
});
