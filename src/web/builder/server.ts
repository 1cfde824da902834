import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { type HttpBindings, serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';
import pLimit from 'p-limit';
import writeFileAtomic from 'write-file-atomic';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import { modeNames } from '../../core/plan.ts';
import { compilePipeline } from '../../pipeline/compile.ts';
import { findProjectRoot, readMode, readText, toDisplayPath } from '../../pipeline/files.ts';
import { formatBytes, limits } from '../../pipeline/limits.ts';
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
import type { DiskFile, ErrorReply, ProjectView, SaveReply, SaveRequest } from './api.ts';

export interface Builder {
  /** The page's address, with this launch's token. */
  url: string;
  /** The name of the file being edited, for people. */
  file: string;
  close(): void;
}

interface EditedFile {
  path: string;
  file: string;
}

/** Serves the editor on loopback, for the pipeline file in effect in `cwd` or for the one named. */
export async function startBuilder(cwd: string, pipeline?: string): Promise<Builder> {
  const root = findProjectRoot(cwd);
  // Asked anew for each request, since a file that takes precedence may appear at any time.
  const locate = (): EditedFile => {
    const path = pipeline === undefined ? findPipelineFile(cwd) : resolve(cwd, pipeline);
    return { path, file: toDisplayPath(path, root) };
  };
  const { file } = locate();
  const token = randomBytes(16).toString('hex');

  const app = createApp(root, locate, token);
  const server = serve({
    fetch: app.fetch,
    hostname: '127.0.0.1',
    port: 0,
    overrideGlobalObjects: false,
  });
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/?token=${token}`, file, close: () => server.close() };
}

function createApp(root: string, locate: () => EditedFile, token: string): Hono<BuilderEnv> {
  const app = new Hono<BuilderEnv>();
  app.use(setSecurityHeaders, requireOwnSite);
  app.use('/api/*', requireToken(token), limitBodySize);

  app.get('/api/project', async (c) => {
    const { path, file } = locate();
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

  app.put('/api/pipeline', async (c) => {
    const request = parseSaveRequest(await c.req.json().catch(() => null));
    const { path, file } = locate();
    const stages = await readStages(root);
    throwIfAny(compilePipeline(request.text, { file, stages }).problems);
    const reply = await saveToDisk(path, request);
    return c.json(reply, reply.status === 'saved' ? 200 : 409);
  });

  // The page itself holds nothing of the project, so it needs no token.
  app.get('*', serveStatic({ root: join(packageRoot, 'dist', 'builder') }));
  app.onError((error, c) =>
    c.json(
      { error: getErrorMessage(error) } satisfies ErrorReply,
      error instanceof UserError ? 400 : 500,
    ),
  );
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

export interface BuilderEnv {
  Bindings: HttpBindings;
}

/** The size limit of a request: the largest pipeline file, plus space for JSON escapes. */
const maxBodyBytes = 2 * limits.maxFileBytes;

const setSecurityHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

/**
 * Rejects requests from other sites. The Host check stops a site that points its own name at
 * 127.0.0.1; the Origin check stops one that posts here.
 */
const requireOwnSite: MiddlewareHandler<BuilderEnv> = async (c, next) => {
  const port = c.env.incoming.socket.localPort;
  const { host, origin } = c.req.header();
  const isOwnHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  if (isOwnHost && (origin === undefined || origin === `http://${host}`)) return next();
  return c.json(
    { error: 'The builder accepts requests only from its own page.' } satisfies ErrorReply,
    403,
  );
};

function requireToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    if (await timingSafeEqual(c.req.header('authorization') ?? '', `Bearer ${token}`))
      return next();
    const error =
      'This address lacks the right token. Open the whole address that the terminal shows.';
    return c.json({ error } satisfies ErrorReply, 403);
  };
}

const limitBodySize: MiddlewareHandler = bodyLimit({
  maxSize: maxBodyBytes,
  onError: (c) =>
    c.json(
      {
        error: `The request is larger than the limit of ${formatBytes(maxBodyBytes)}.`,
      } satisfies ErrorReply,
      413,
    ),
});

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
