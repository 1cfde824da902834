import {
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { createContext, use } from 'react';
import { useLocation } from 'wouter';
import { getToken, readReply, send } from '../../../ui/request.ts';
import type { Action, StartRequest } from '../../actions.ts';
import type {
  ActionReply,
  ActivityPage,
  Defaults,
  PageShot,
  RunDetail,
  RunRow,
} from '../../api.ts';

// All that the page reads from the server, and asks of it.

const stopped = 'The dashboard has stopped. Runs continue; `troupe dashboard` starts it again.';
const pollMilliseconds = 150;
// A hidden tab still asks now and then, since its title says when a run needs the user.
const live = {
  refetchInterval: () => (document.hidden ? 5000 : pollMilliseconds),
  refetchIntervalInBackground: true,
};

// The server is on this machine, so it does not matter whether the browser is online.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Shows a message for a while, or an error until it is dismissed. */
export const NoticeContext = createContext<(text: string, isError?: boolean) => void>(() => {});

export function useRuns(): UseQueryResult<RunRow[]> {
  return useQuery({ queryKey: ['runs'], queryFn: () => getIfChanged('/api/runs'), ...live });
}

export function useRun(id: string): UseQueryResult<RunDetail> {
  return useQuery({ queryKey: ['run', id], queryFn: () => getIfChanged(toAddress(id)), ...live });
}

export function useDefaults(): Defaults | undefined {
  return useQuery({ queryKey: ['defaults'], queryFn: () => get<Defaults>('/api/defaults') }).data;
}

/** Reads one of a run's documents, or its `diff`. */
export function useDocument(run: RunDetail, name: string): UseQueryResult<string> {
  const address = `${toAddress(run.id)}/documents/${encodeURIComponent(name)}`;
  return useQuery({
    queryKey: ['document', run.id, name, run.documents[name] ?? run.diffVersion],
    queryFn: async () => (await get<{ text: string }>(address)).text,
    staleTime: Infinity,
  });
}

/** The screenshots of the product's pages, each with the address of its image. */
export function useScreenshots({ id, revision }: RunDetail): (PageShot & { image: string })[] {
  const address = `${toAddress(id)}/screenshots`;
  const { data = [] } = useQuery({
    queryKey: ['screenshots', id, revision],
    queryFn: () => get<PageShot[]>(address),
    staleTime: Infinity,
  });
  const query = `token=${getToken()}&revision=${revision}`;
  return data.map((shot) => ({ ...shot, image: `${address}/${shot.name}?${query}` }));
}

type Activity = Omit<ActivityPage, 'from'>;

export function useActivity({ id, revision, outcome }: RunDetail): UseQueryResult<Activity> {
  const queryKey = ['activity', id];
  return useQuery({
    queryKey,
    async queryFn(): Promise<Activity & { revision: number }> {
      const known = queryClient.getQueryData<Activity>(queryKey) ?? { feed: '', events: [] };
      const { feed, from, events, drafts } = await get<ActivityPage>(
        `${toAddress(id)}/activity?feed=${known.feed}&from=${known.events.length}`,
      );
      const isSame = from > 0 && events.length === 0;
      const all = isSame ? known.events : [...known.events.slice(0, from), ...events];
      return { feed, revision, events: all, drafts };
    },
    refetchInterval: ({ state }) =>
      (outcome === 'running' || state.data?.revision !== revision) && pollMilliseconds,
  });
}

export type Request = StartRequest | Action | 'demo';

/** Starts a run, or acts on the run `id`. It then shows the new run, if there is one. */
export function useAction(
  id?: string,
  { showsOwnErrors = false } = {},
): UseMutationResult<ActionReply, Error, Request> {
  const notify = use(NoticeContext);
  const [, navigate] = useLocation();
  return useMutation({
    async mutationFn(request) {
      const address = request === 'demo' ? '/api/demo' : id ? toAddress(id) : '/api/runs';
      const init = { method: 'POST', body: JSON.stringify(request) };
      return readReply<ActionReply>(await send(address, init, stopped));
    },
    async onSuccess(reply, request) {
      if (reply.notes.length > 0) notify(reply.notes.join('\n'));
      if (typeof request === 'object' && 'kind' in request && request.kind === 'delete')
        navigate('/');
      else if (reply.id !== id) navigate(`/runs/${reply.id}`);
      else await queryClient.invalidateQueries({ predicate: isLive });
    },
    onError: (error) => showsOwnErrors || notify(error.message, true),
  });
}

function isLive({ queryKey: [kind] }: { queryKey: readonly unknown[] }): boolean {
  return kind === 'run' || kind === 'runs';
}

function toAddress(id: string): string {
  return `/api/runs/${encodeURIComponent(id)}`;
}

async function get<Reply extends object>(address: string): Promise<Reply> {
  return readReply(await send(address, {}, stopped));
}

const latestReplies = new Map<string, { tag: string; reply: object }>();

/** Returns the very same object as before if nothing has changed, so nothing is parsed or drawn. */
async function getIfChanged<Reply extends object>(address: string): Promise<Reply> {
  const known = latestReplies.get(address);
  const response = await send(address, { headers: { 'if-none-match': known?.tag ?? '' } }, stopped);
  if (known && response.status === 304) return known.reply as Reply;
  const reply = await readReply<Reply>(response);
  latestReplies.set(address, { tag: response.headers.get('etag') ?? '', reply });
  return reply;
}
