import { setMaxListeners } from 'node:events';
import type { Answer, Request, Upstream } from './upstream.ts';

const maxWaiting = 50;

/**
 * Reads for one command. Maven asks for one file after another, and then for each one's checksum.
 * Once a command has done that, the checksum is fetched beside its file, so that both take one wait.
 */
export class ChecksumPrefetcher {
  private isWanted = false;
  private readonly waiting = new Map<string, Promise<Answer | undefined>>();
  private readonly aborter = new AbortController();

  constructor() {
    setMaxListeners(0, this.aborter.signal);
  }

  async read(upstream: Upstream, request: Request): Promise<Answer> {
    const { url, method, headers } = request;
    if (method !== 'GET' || headers.range) return upstream.read(request);
    this.isWanted ||= url.href.endsWith('.pom.sha1');
    if (this.isWanted && /\.(pom|jar)$/.test(url.href) && this.waiting.size < maxWaiting) {
      const early = { ...request, url: new URL(`${url.href}.sha1`), signal: this.aborter.signal };
      // A failure is met again, and reported, if the command asks.
      const answer = upstream.read(early).catch(() => undefined);
      this.waiting.set(early.url.href, answer);
    }
    const fetched = this.waiting.get(url.href);
    this.waiting.delete(url.href);
    return (await fetched) ?? upstream.read(request);
  }

  /** Drops what was never asked for. */
  close(): void {
    this.aborter.abort();
  }
}
