import type { ProjectView, Refusal, SaveReply, SaveRequest } from '../../api.ts';

const token = new URLSearchParams(location.search).get('token') ?? '';

export function fetchProject(): Promise<ProjectView> {
  return call('/api/project', { cache: 'no-store' });
}

export function savePipeline(request: SaveRequest): Promise<SaveReply> {
  return call('/api/pipeline', { method: 'PUT', body: JSON.stringify(request) });
}

async function call<Reply extends object>(address: string, init: RequestInit): Promise<Reply> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await fetch(address, { ...init, headers }).catch(() => {
    throw new Error(
      "The builder has stopped. Copy the YAML if you need it, and run 'troupe builder' again.",
    );
  });
  const reply: Reply | Refusal = await response.json();
  if ('error' in reply) throw new Error(reply.error);
  return reply;
}
