import type { ErrorReply } from '../server.ts';

// The pages' side of the server's guards.

const tokenKey = 'troupe.token';
const givenToken = new URLSearchParams(location.search).get('token');

/**
 * Moves the token from the address to the browser's storage. Other tabs find it there, so a link to
 * a run needs none, and an open tab survives a restart of the server.
 */
export function rememberToken(): void {
  if (givenToken === null) return;
  localStorage.setItem(tokenKey, givenToken);
  history.replaceState(null, '', location.pathname);
}

export function getToken(): string {
  return new URLSearchParams(location.search).get('token') ?? localStorage.getItem(tokenKey) ?? '';
}

/** Calls the server. Throws `stopped` if that is gone. */
export function send(address: string, init: RequestInit, stopped: string): Promise<Response> {
  const headers = {
    authorization: `Bearer ${getToken()}`,
    'content-type': 'application/json',
    ...init.headers,
  };
  return fetch(address, { ...init, headers, cache: 'no-store' }).catch(() => {
    throw new Error(stopped);
  });
}

export async function readReply<Reply extends object>(response: Response): Promise<Reply> {
  const reply: Reply | ErrorReply = await response.json();
  if ('error' in reply) throw new Error(reply.error);
  return reply;
}
