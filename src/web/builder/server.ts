import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Hono } from 'hono';
import pLimit from 'p-limit';
import writeFileAtomic from 'write-file-atomic';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { modeNames } from '../../core/plan.ts';
import { compilePipeline } from '../../pipeline/compile.ts';
import { findProjectRoot, readMode, readText, toDisplayPath } from '../../pipeline/files.ts';
import {
  createDiagnostics,
  formatProblem,
  InvalidFilesError,
  throwIfAny,
} from '../../pipeline/problem.ts';
import { findPipelineFile, loadProject } from '../../pipeline/project.ts';
import { readStageFiles } from '../../pipeline/stage-folder.ts';
import { toStageInfo } from '../../pipeline/stage-info.ts';
import { listAllStages } from '../../registry/index.ts';
import { serveSite, type WebServer } from '../server.ts';
import type { DiskFile, ProjectView, SaveReply, SaveRequest } from './api.ts';

export interface Builder extends WebServer {
  /** The name of the file being edited, for people. */
  file: string;
}

interface EditedFile {
  path: string;
  file: string;
}

/** Serves the editor on loopback, for the pipeline file in effect in `cwd` or for the one named. */
export async function startBuilder(cwd: string, pipeline?: string): Promise<Builder> {
  const { file } = locateFile(cwd, pipeline);
  const api = createBuilderApi(cwd, pipeline);
  return { ...(await serveSite({ api, pages: { '/': 'builder/ui/index.html' } })), file };
}

/** Called for each request, since a file that takes precedence may appear at any time. */
function locateFile(cwd: string, pipeline: string | undefined): EditedFile {
  const path = pipeline === undefined ? findPipelineFile(cwd) : resolve(cwd, pipeline);
  return { path, file: toDisplayPath(path, findProjectRoot(cwd)) };
}

export function createBuilderApi(cwd: string, pipeline?: string): Hono {
  const root = findProjectRoot(cwd);
  const app = new Hono();

  app.get('/project', async (c) => {
    const { path, file } = locateFile(cwd, pipeline);
    const modes = await Promise.all(
      modeNames.map(async (name) => ({ name, text: await readMode(name) })),
    );
    return c.json({
      file,
      disk: await readFromDisk(path),
      stages: await readStages(root),
      otherProblems: await findOtherProblems(root),
      modes,
    } satisfies ProjectView);
  });

  app.put('/pipeline', async (c) => {
    const request = parseSaveRequest(await c.req.json().catch(() => null));
    const { path, file } = locateFile(cwd, pipeline);
    const stages = await readStages(root);
    throwIfAny(compilePipeline(request.text, { file, stages }).problems);
    const reply = await saveToDisk(path, request);
    return c.json(reply, reply.status === 'saved' ? 200 : 409);
  });
  return app;
}

async function readStages(root: string): Promise<ProjectView['stages']> {
  const { customStages } = await readStageFiles(root, createDiagnostics());
  return listAllStages(customStages).map(toStageInfo);
}

/** Checks the project as `validate` does, with a bundled mode in place of the file that is being edited. */
async function findOtherProblems(root: string): Promise<string[]> {
  try {
    await loadProject(root, { mode: 'quick' });
    return [];
  } catch (error) {
    return error instanceof InvalidFilesError
      ? error.problems.map(formatProblem)
      : [getErrorMessage(error)];
  }
}

function parseSaveRequest(body: Partial<SaveRequest> | null): SaveRequest {
  const { text, version } = body ?? {};
  if (typeof text === 'string' && typeof version === 'string') return { text, version };
  throw new UserError("A save is JSON with the strings 'text' and 'version'.");
}

/** Runs one save at a time, so two tabs cannot both pass the version check before either writes. */
const oneAtATime = pLimit(1);

async function readFromDisk(path: string): Promise<DiskFile> {
  if (!existsSync(path)) return { text: '', exists: false, version: 'missing' };
  const checked = await readText(path);
  if (checked.error)
    return { text: '', exists: true, fault: checked.error, version: hashText(checked.text) };
  return toDiskFile(await readFile(path, 'utf8'));
}

/**
 * Writes atomically, and only over the version that the user has seen. The same text is not written
 * again.
 */
function saveToDisk(path: string, { text, version }: SaveRequest): Promise<SaveReply> {
  return oneAtATime(async (): Promise<SaveReply> => {
    const disk = await readFromDisk(path);
    if (disk.text === text) return { status: 'saved', disk };
    if (disk.version !== version) return { status: 'changed', disk };
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, text);
    return { status: 'saved', disk: toDiskFile(text) };
  });
}

function toDiskFile(text: string): DiskFile {
  return { text, exists: true, version: hashText(text) };
}

function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
