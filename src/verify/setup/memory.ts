import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { parseJson } from '../../core/json.ts';
import type { SetupCommands } from '../../core/setup.ts';
import { getSetupId, getSetupsFolder, readTarget } from '../../git/run-folder.ts';

// Accepted commands are kept in troupe's home, by the path of the user's repository. That path comes
// from the run's target, so neither a repository nor workflow input can choose another's file.

export interface RememberedSetup {
  commands: SetupCommands;
  /** The test files that the repository had when the commands were last checked against them. */
  files: string[];
}

const lines = z.array(z.string());
const storedSetup = z.object({
  version: z.literal(1),
  commands: z.object({
    install: lines.optional(),
    test: lines.min(1),
    checks: lines,
    env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.string()),
  }),
  files: lines,
});

export async function recallSetup(runId: string): Promise<RememberedSetup | undefined> {
  const found = await locate(runId);
  const text = found && (await readFile(found.path, 'utf8').catch(() => ''));
  return text ? storedSetup.safeParse(parseJson(text)).data : undefined;
}

export async function rememberSetup(runId: string, setup: RememberedSetup): Promise<void> {
  const found = await locate(runId);
  if (!found) return;
  await mkdir(dirname(found.path), { recursive: true, mode: 0o700 });
  const stored = { version: 1, repo: found.repo, commands: setup.commands, files: setup.files };
  await writeFileAtomic(found.path, JSON.stringify(stored, null, 2));
}

export async function forgetSetup(runId: string): Promise<void> {
  const found = await locate(runId);
  if (found) await rm(found.path, { force: true });
}

/** Undefined on a machine that did not start the run. */
async function locate(runId: string): Promise<{ repo: string; path: string } | undefined> {
  const repo = (await readTarget(runId))?.repo;
  if (repo === undefined) return undefined;
  return { repo, path: join(getSetupsFolder(), `${getSetupId(repo)}.json`) };
}
