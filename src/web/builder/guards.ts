import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';
import { formatBytes, limits } from '../../pipeline/limits.ts';
import type { Refusal } from './api.ts';

export interface BuilderEnv {
  Bindings: HttpBindings;
}

/** The largest pipeline file, with room for JSON's escapes. */
const maxBodyBytes = 2 * limits.fileBytes;

export const lockDownPage: MiddlewareHandler = secureHeaders({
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

/** The Host check stops a site that points its own name at 127.0.0.1; the Origin check stops one that posts here. */
export const requireOwnSite: MiddlewareHandler<BuilderEnv> = async (c, next) => {
  const port = c.env.incoming.socket.localPort;
  const { host, origin } = c.req.header();
  const isOwnHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  if (isOwnHost && (origin === undefined || origin === `http://${host}`)) return next();
  return c.json({ error: 'The builder answers only its own page.' } satisfies Refusal, 403);
};

export function requireToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    if (await timingSafeEqual(c.req.header('authorization') ?? '', `Bearer ${token}`))
      return next();
    const error =
      'This address lacks the right token. Open the whole address that the terminal shows.';
    return c.json({ error } satisfies Refusal, 403);
  };
}

export const capBody: MiddlewareHandler = bodyLimit({
  maxSize: maxBodyBytes,
  onError: (c) =>
    c.json(
      {
        error: `The request is larger than the limit of ${formatBytes(maxBodyBytes)}.`,
      } satisfies Refusal,
      413,
    ),
});
