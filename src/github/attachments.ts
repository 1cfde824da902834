import { lookup } from 'node:dns/promises';
import { getErrorMessage } from '../core/errors.ts';
import {
  type AddressPolicy,
  download,
  findPublicAddress,
  type NewAttachment,
  toAttachment,
} from '../runs/attachments.ts';
import { getWebOrigin } from './api/access.ts';
import type { Github } from './api/client.ts';
import { ignoreUnsupported } from './api/errors.ts';
import type { Repo } from './api/types.ts';
import { getThread } from './github-run.ts';
import type { RunRequest } from './prepare.ts';

// Fetches the images and files that people uploaded to an issue or pull request. Anyone can write
// an issue, so no other link is followed.

const maxAttachments = 10;
/** The paths of uploads on GitHub's own site: today's two, the older one, and Enterprise Server's. */
const uploadPath =
  /^\/(?:user-attachments\/(?:assets\/[\w-]+|files\/\d+\/[^/]+)|[\w.-]+\/[\w.-]+\/assets\/\d+\/[\w-]+|storage\/user\/\d+\/files\/[\w-]+)$/;
const imageOrigin = /^https:\/\/(?:private-)?user-images\.githubusercontent\.com$/;

/** Reads the uploads that a request's requirement links to. One that fails is only reported. */
export async function readUploads(
  github: Github,
  repo: Repo,
  request: RunRequest,
): Promise<NewAttachment[]> {
  const prose = request.requirement.replaceAll(/^(`{3,})[\s\S]*?^\1/gm, '');
  const links = findUploads(prose).slice(0, maxAttachments);
  if (links.length === 0) return [];
  const signedLinks = repo.private ? await readSignedLinks(github, request) : [];

  const attachments: NewAttachment[] = [];
  for (const link of links) {
    const { origin, pathname } = new URL(link);
    const id = /\/assets\/(?:\d+\/)?([\w-]+)$/.exec(pathname)?.[1];
    const signed = id && signedLinks.find((each) => each.includes(id));
    // In a public repository the token could only serve a stranger's link to a private upload.
    const needsToken = repo.private && !signed && origin === getWebOrigin();
    const headers = needsToken ? { authorization: `token ${github.token}` } : undefined;
    try {
      attachments.push(
        await toAttachment(link, await download(signed || link, findAddress, headers)),
      );
    } catch (error) {
      const cause = getErrorMessage((error as Error).cause ?? error);
      github.context.notify(`Warning: the agents did not get ${link}: ${cause}`);
    }
  }
  return attachments;
}

export function findUploads(text: string): string[] {
  const links = (text.match(/https?:\/\/[^\s<>"')\]]+/g) ?? []).flatMap((link) => {
    const url = URL.parse(link.replace(/[.,;:!?]+$/, ''));
    if (!url) return [];
    const isOnSite = url.origin === getWebOrigin() && uploadPath.test(url.pathname);
    return isOnSite || imageOrigin.test(url.origin) ? url.href : [];
  });
  return [...new Set(links)];
}

/**
 * Reads the links to images in the thread's HTML. GitHub signs those for a few minutes, while a
 * private upload's own link refuses most tokens.
 */
async function readSignedLinks(github: Github, request: RunRequest): Promise<string[]> {
  const number = getThread(request);
  if (number === undefined) return [];
  type Rendered = { body_html?: string };
  const asHtml = { headers: { accept: 'application/vnd.github.full+json' } };
  const lists = [
    `/issues/${number}/comments`,
    ...(request.pull ? [`/pulls/${number}/comments`, `/pulls/${number}/reviews`] : []),
  ];
  const texts = await Promise.all([
    ignoreUnsupported(github.send<Rendered>('GET', `/issues/${number}`, asHtml)),
    ...lists.map((path) => ignoreUnsupported(github.list<Rendered>(path, asHtml))),
  ]);
  const html = texts.flat().map((text) => text?.body_html ?? '');
  return findUploads(html.join('\n').replaceAll('&amp;', '&')).filter((link) =>
    link.includes('jwt='),
  );
}

/** The user's own GitHub may be on a private network. Any host that it redirects to must not be. */
const findAddress: AddressPolicy = async (host) =>
  host === new URL(getWebOrigin()).hostname
    ? (await lookup(host)).address
    : findPublicAddress(host);
