import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';
import { LRUCache } from 'lru-cache';
import { getDashboardPort } from '../../core/paths.ts';
import { findRepository } from '../../git/repository.ts';
import { loadMachineSettings } from '../../pipeline/config/layers.ts';
import { loadProject } from '../../pipeline/project.ts';
import { openRunStore, readDocument } from '../../runs/documents.ts';
import { type DescribedRun, NoSuchRunError, readRun } from '../../runs/records.ts';
import { listScreenshots } from '../../runs/screenshots.ts';
import { type ActiveRun, openSession, type Session } from '../../runs/session.ts';
import { startDemo } from '../../runs/start.ts';
import { createBuilderApi } from '../builder/server.ts';
import { serveSite, type WebServer } from '../server.ts';
import {
  actionSchema,
  detach,
  parseRequest,
  performAction,
  type StartRequest,
  startSchema,
} from './actions.ts';
import { ActivityFeed } from './activity.ts';
import type { ActionReply, Defaults, PageShot } from './api.ts';
import { RunReader } from './runs.ts';

export interface DashboardOptions {
  /** The folder that the user works in. */
  folder: string;
  /** Starts a run as `troupe run` does, on this machine or on GitHub. */
  start(session: Session, request: StartRequest): Promise<ActiveRun>;
}

const pages = {
  '/': 'dashboard/ui/index.html',
  '/runs/*': 'dashboard/ui/index.html',
  '/pipeline': 'dashboard/ui/pipeline.html',
};

/** Serves the dashboard, with the builder as its `/pipeline` page. */
export function startDashboard(session: Session, options: DashboardOptions): Promise<WebServer> {
  const api = new Hono()
    .route('/', createReadingApi(session, options.folder))
    .route('/', createActionApi(session, options))
    .route('/', createBuilderApi(options.folder));
  return serveSite({ api, pages, port: getDashboardPort() });
}

function createReadingApi(session: Session, folder: string): Hono {
  const reader = new RunReader(session);
  const feeds = new LRUCache<string, ActivityFeed>({ max: 10 });
  const api = new Hono();
  // The first list takes longest, so it begins while the browser opens.
  reader.list().catch(() => undefined);

  api.get('/defaults', async (c) => c.json(await readDefaults(session, folder)));
  api.get('/runs', etag(), async (c) => c.json(await reader.list()));
  api.get('/runs/:id', etag(), async (c) =>
    c.json(await reader.readDetail(await requireRun(session, c))),
  );
  api.get('/runs/:id/documents/:name', async (c) => {
    const run = await requireRun(session, c);
    return c.json({ text: await readDocument(session.machine, run, c.req.param('name')) });
  });
  api.get('/runs/:id/screenshots', async (c) => {
    const screenshots = await listScreenshots(session.machine, await requireRun(session, c));
    return c.json(screenshots.map(({ name, url }): PageShot => ({ name, url })));
  });
  api.get('/runs/:id/screenshots/:name', async (c) => {
    const screenshots = await listScreenshots(session.machine, await requireRun(session, c));
    const png = screenshots.find(({ name }) => name === c.req.param('name'))?.png;
    return png ? c.body(new Uint8Array(png), 200, { 'content-type': 'image/png' }) : c.notFound();
  });
  api.get('/runs/:id/activity', async (c) => {
    const run = await requireRun(session, c);
    const feed =
      feeds.get(run.workflowRunId) ?? new ActivityFeed(await openRunStore(session.machine, run));
    feeds.set(run.workflowRunId, feed);
    return c.json(await feed.read(run, c.req.query('feed'), Number(c.req.query('from')) || 0));
  });
  return api;
}

function createActionApi(parent: Session, { folder, start }: DashboardOptions): Hono {
  const api = new Hono();
  const readBody = (c: Context): Promise<unknown> => c.req.json().catch(() => undefined);

  /** Acts with the settings and keys as they are now, and collects what a terminal would print. */
  async function act(
    c: Context,
    work: (session: Session) => Promise<ActiveRun | undefined>,
  ): Promise<Response> {
    const notes: string[] = [];
    const notify = (note: string): void => void notes.push(note);
    const active = await work(
      await openSession({ ...parent, notify }, await loadMachineSettings()),
    );
    if (active) await detach(active);
    return c.json({ id: active?.id ?? c.req.param('id') ?? '', notes } satisfies ActionReply);
  }

  api.post('/demo', (c) => act(c, (session) => startDemo(session, { folder })));
  api.post('/runs', async (c) => {
    const request = parseRequest(startSchema, await readBody(c));
    return act(c, (session) => start(session, request));
  });
  api.post('/runs/:id', async (c) => {
    const action = parseRequest(actionSchema, await readBody(c));
    return act(c, async (session) => performAction(session, await requireRun(session, c), action));
  });
  return api;
}

/** Takes only a whole id, so that a page whose run was deleted never acts on another. */
async function requireRun({ access }: Session, c: Context): Promise<DescribedRun> {
  const id = c.req.param('id') ?? '';
  const run = await readRun(access.client, id);
  if (!run) throw new NoSuchRunError(id);
  return run;
}

async function readDefaults({ access }: Session, folder: string): Promise<Defaults> {
  // What is wrong with either is said when a run is started.
  const [repository, project] = await Promise.all([
    findRepository(folder).catch(() => undefined),
    loadProject(folder).catch(() => undefined),
  ]);
  return {
    folder,
    repo: repository?.root ?? null,
    pipeline: project?.plan.source,
    model: project?.settings.llm.model,
    budget: project?.settings.budget.usd,
    historyUrl: access.getUiUrl(),
  };
}
