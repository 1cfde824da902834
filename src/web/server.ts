import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createAdaptorServer, type HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';
import { getErrorMessage, UserError } from '../core/errors.ts';
import { packageRoot } from '../core/paths.ts';
import { mask } from '../core/secrets.ts';
import { formatBytes, limits } from '../pipeline/limits.ts';

// The server of troupe's pages: loopback only, with a token for each launch.

export interface Site {
  /** The routes under `/api`, all of which need the token. */
  api: Hono;
  /** The HTML file, under src/web, for each route. The first that matches is served. */
  pages: Record<string, string>;
  /** The port to use if it is free. */
  port?: number;
}

export interface WebServer {
  /** The address of the first page, with this launch's token. */
  url: string;
  close(): void;
}

/** The body of every error response. */
export interface ErrorReply {
  error: string;
}

/** The size limit of a request: the largest pipeline file, plus space for JSON escapes. */
const maxBodyBytes = 2 * limits.maxFileBytes;

export async function serveSite({ api, pages, port = 0 }: Site): Promise<WebServer> {
  const token = randomBytes(16).toString('hex');
  const root = join(packageRoot, 'dist', 'web');
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(setSecurityHeaders, requireOwnSite);
  app.use('/api/*', requireToken(token), limitBodySize);
  app.route('/api', api);
  // The pages hold nothing of the project, so they need no token.
  app.get('/assets/*', serveStatic({ root }));
  for (const [route, page] of Object.entries(pages))
    app.get(route, serveStatic({ root, path: page }));
  app.onError((error, c) =>
    c.json(toErrorReply(mask(getErrorMessage(error))), error instanceof UserError ? 400 : 500),
  );

  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false });
  const listen = (on: number): Promise<unknown> =>
    once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(port).catch(() => listen(0));
  const address = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${address.port}/?token=${token}`, close: () => server.close() };
}

function toErrorReply(error: string): ErrorReply {
  return { error };
}

const setSecurityHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    fontSrc: ["'self'"],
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
const requireOwnSite: MiddlewareHandler<{ Bindings: HttpBindings }> = async (c, next) => {
  const port = c.env.incoming.socket.localPort;
  const { host, origin } = c.req.header();
  const isOwnHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  if (isOwnHost && (origin === undefined || origin === `http://${host}`)) return next();
  return c.json(toErrorReply('troupe accepts requests only from its own page.'), 403);
};

/** The token comes in the Authorization header or, for an image or a script's GET, in the query. */
function requireToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    const inQuery = c.req.method === 'GET' ? c.req.query('token') : '';
    const given = c.req.header('authorization') ?? `Bearer ${inQuery}`;
    if (await timingSafeEqual(given, `Bearer ${token}`)) return next();
    const error =
      'This address lacks the right token. Open the whole address that the terminal shows.';
    return c.json(toErrorReply(error), 403);
  };
}

const limitBodySize: MiddlewareHandler = bodyLimit({
  maxSize: maxBodyBytes,
  onError: (c) =>
    c.json(
      toErrorReply(`The request is larger than the limit of ${formatBytes(maxBodyBytes)}.`),
      413,
    ),
});
