import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import { modeNames } from '../../core/settings.ts';
import { compilePipeline } from '../../pipeline/compile.ts';
import { readMode } from '../../pipeline/modes.ts';
import { formatProblem, noDiagnostics, throwIfAny } from '../../pipeline/problem.ts';
import { findProjectRoot, shownPath } from '../../pipeline/project-files.ts';
import { pipelineFileOf } from '../../pipeline/project.ts';
import { readStageFiles } from '../../pipeline/stage-files/stage-files.ts';
import { toStageInfo } from '../../pipeline/stage-info.ts';
import { listAllStages } from '../../registry/index.ts';
import type { ProjectView, Refusal, SaveRequest } from './api.ts';
import { type BuilderEnv, capBody, lockDownPage, requireOwnSite, requireToken } from './guards.ts';
import { readDisk, saveToDisk } from './pipeline-file.ts';

export interface Builder {
  /** Holds this launch's token. */
  url: string;
  /** The name of the file being edited, for people. */
  file: string;
  close(): void;
}

interface Target {
  root: string;
  path: string;
  file: string;
}

/** Serves the editor on loopback, for the pipeline file in effect in `cwd` or for the one named. */
export async function startBuilder(cwd: string, pipeline?: string): Promise<Builder> {
  const root = findProjectRoot(cwd);
  const path = pipeline === undefined ? pipelineFileOf(cwd) : resolve(cwd, pipeline);
  const file = shownPath(path, root);
  const token = randomBytes(16).toString('hex');

  const app = createApp({ root, path, file }, token);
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

function createApp({ root, path, file }: Target, token: string): Hono<BuilderEnv> {
  const app = new Hono<BuilderEnv>();
  app.use(lockDownPage, requireOwnSite);
  app.use('/api/*', requireToken(token), capBody);

  app.get('/api/project', async (c) => {
    const modes = await Promise.all(
      modeNames.map(async (name) => ({ name, text: await readMode(name) })),
    );
    return c.json({
      file,
      disk: await readDisk(path),
      ...(await readStages(root)),
      modes,
    } satisfies ProjectView);
  });

  app.put('/api/pipeline', async (c) => {
    const request = checkRequest(await c.req.json().catch(() => null));
    const { stages } = await readStages(root);
    throwIfAny(compilePipeline(request.text, { file, stages }).problems);
    const reply = await saveToDisk(path, request);
    return c.json(reply, reply.status === 'saved' ? 200 : 409);
  });

  // The page itself holds nothing of the project, so it needs no token.
  app.get('*', serveStatic({ root: join(packageRoot, 'dist', 'builder') }));
  app.onError((error, c) =>
    c.json(
      { error: getErrorMessage(error) } satisfies Refusal,
      error instanceof UserError ? 400 : 500,
    ),
  );
  return app;
}

/** Read for each request, so that a new stage file is there at the next Load. */
async function readStages(root: string): Promise<Pick<ProjectView, 'stages' | 'stageFaults'>> {
  const diagnostics = noDiagnostics();
  const { customStages } = await readStageFiles(root, diagnostics);
  return {
    stages: listAllStages(customStages).map(toStageInfo),
    stageFaults: diagnostics.problems.map(formatProblem).join('\n'),
  };
}

function checkRequest(body: Partial<SaveRequest> | null): SaveRequest {
  const { text, version } = body ?? {};
  if (typeof text === 'string' && typeof version === 'string') return { text, version };
  throw new UserError("A save is JSON with the strings 'text' and 'version'.");
}
