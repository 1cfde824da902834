import { type Endpoint, isOpenRouter, presets } from './endpoint.ts';
import { isModelError, ModelError } from './errors.ts';
import { getImages, type Message, type Part } from './message.ts';
import type { ModelRequest } from './model.ts';
import { getOutputLimit } from './prices.ts';

// A model's name does not tell what its server accepts, so that is learned from what it refuses.

/** The parts of a request that a call can do without, each with the words of its refusal. */
const refusals = {
  breakpoints: /prompt_cache_breakpoint|cache_control/,
  'cache-key': /prompt_cache_key/,
  'stream-options': /stream_options/,
  'encrypted-reasoning': /encrypted.content/i,
  effort: /effort|output_config|reasoning|thinking/i,
};
type Option = keyof typeof refusals;

/** How requests to one model on one server must be shaped. */
export interface Quirks {
  api: Endpoint['api'];
  refused: (Option | 'images')[];
  /** The name of the cap on a reply in Chat Completions. */
  capField: 'max_tokens' | 'max_completion_tokens';
  /** The model writes no more than this, so a higher cap need not be sent. */
  outputLimit?: number;
  /** The highest cap that the account may ask for. */
  accountLimit?: number;
}

/** A change that may get a refused request accepted. */
interface Fix {
  /** Remembered, once the server has accepted a request with it. */
  quirks?: Partial<Quirks>;
  /** For this call only. */
  request?: Partial<ModelRequest>;
  notice?: string;
  warning?: string;
}

/** The cap for an API that needs one, where neither the budget nor the model's limit gives it. */
export const maxCap = 128_000;
/** A cap that nearly every server accepts. */
const modestCap = 32_000;
const minCap = 1000;
const maxFixes = 12;

const needsResponses = /v1\/responses|Responses API/i;
const staleReasoning =
  /invalid `?signature|bound to a different conversation|thought.signature|encrypted content.{0,80}could not be/i;
const aboutImages = /image|multi-?modal|\bvision(?!-)|mmproj|content must be a string/i;
const cannotSee =
  /(not|n.t|only) support|unsupported (content|message|part)|no endpoints|unknown variant|not a multi-?modal|at most 0|must be a string/i;
const badImage = /format|media.type|too large|dimension/i;
const aboutCap = /max\w*[_ ]?tokens|(output|completion) tokens/i;
const statedLimit = /(?:> |at most |<= ?|less than or equal to `?|\[1, ?)(\d{4,})/;

/** What this process has learned, by server and model. */
const learned = new Map<string, Quirks>();

/** Makes a call, and makes it again with a change for as long as the server refuses a part that can be changed. */
export async function adaptToServer<Result>(
  endpoint: Endpoint,
  original: ModelRequest,
  attempt: (request: ModelRequest, quirks: Quirks) => Promise<Result>,
): Promise<Result> {
  const key = `${endpoint.api} ${endpoint.baseUrl} ${endpoint.name}`;
  const known = learned.get(key) ?? getDefaultQuirks(endpoint);
  const fixes =
    known.refused.includes('images') && hasImages(original)
      ? [refuseImages(endpoint, original, known)]
      : [];
  let firstError: unknown;
  for (;;) {
    const quirks: Quirks = Object.assign({}, known, ...fixes.map((fix) => fix.quirks));
    const request: ModelRequest = Object.assign({}, original, ...fixes.map((fix) => fix.request));
    try {
      const result = await attempt(request, quirks);
      const isNews = (learned.get(key) ?? known) === known;
      if (fixes.some((fix) => fix.quirks)) learned.set(key, quirks);
      for (const { notice, warning } of fixes) {
        if (notice && isNews) request.notify(notice);
        if (warning) request.warn(warning);
      }
      return result;
    } catch (error) {
      firstError ??= error;
      const fix = error instanceof ModelError && findFix(error, endpoint, request, quirks);
      // A gateway may pass on the advice to use Responses, and not serve it.
      if (!fix && quirks.api !== known.api && isModelError(error, 'not-found')) throw firstError;
      if (!fix || fixes.length >= maxFixes) throw error;
      fixes.push(fix);
    }
  }
}

function getDefaultQuirks(endpoint: Endpoint): Quirks {
  const isOpenAi = presets.get('openai')?.family?.test(endpoint.model);
  return {
    api: endpoint.api,
    refused: [],
    capField: isOpenAi ? 'max_completion_tokens' : 'max_tokens',
    outputLimit: getOutputLimit(endpoint),
  };
}

/** Chooses the cap to send. None is sent where the model's own limit does as well, since rate limits count the cap. */
export function chooseCap(
  endpoint: Endpoint,
  { maxOutputTokens = Infinity }: ModelRequest,
  { api, outputLimit, accountLimit = Infinity }: Quirks,
): number | undefined {
  const wanted = Math.min(maxOutputTokens, accountLimit);
  if (api === 'messages') return Math.min(wanted, outputLimit ?? maxCap);
  // With no cap, OpenRouter wants credit for the longest reply that the model can write.
  if (isOpenRouter(endpoint) && Number.isFinite(wanted))
    return Math.min(wanted, outputLimit ?? maxCap);
  return wanted < (outputLimit ?? Infinity) ? wanted : undefined;
}

function findFix(
  error: ModelError,
  endpoint: Endpoint,
  request: ModelRequest,
  quirks: Quirks,
): Fix | undefined {
  const { kind, message } = error;
  const isRefusal = ['rejected', 'not-found', 'no-tools', 'no-schema'].includes(kind);
  if (isRefusal && quirks.api === 'chat' && !endpoint.settings.api && needsResponses.test(message))
    return { quirks: { api: 'responses' } };

  const isAboutImages = hasImages(request) && aboutImages.test(message);
  // llama.cpp refuses with a 500.
  if (
    isAboutImages &&
    (isRefusal || kind === 'transient') &&
    cannotSee.test(message) &&
    !badImage.test(message)
  )
    return refuseImages(endpoint, request, quirks);
  if (isAboutImages && kind === 'rejected') {
    const warning = `${endpoint.name} refused an image, so an agent worked without its images.`;
    return { request: dropImages(request, 'the server refused it'), warning };
  }
  if (isRefusal && staleReasoning.test(message)) return dropReasoning(request);

  const capFix = findCapFix(error, endpoint, request, quirks);
  if (capFix || kind !== 'rejected') return capFix;

  const option = (Object.keys(refusals) as Option[]).find((name) => refusals[name].test(message));
  if (!option || quirks.refused.includes(option)) return undefined;
  return {
    quirks: { refused: [...quirks.refused, option] },
    ...(option === 'effort' && {
      notice: `${endpoint.name} does not take llm.effort, so it is left out`,
    }),
  };
}

function findCapFix(
  { kind, message }: ModelError,
  endpoint: Endpoint,
  request: ModelRequest,
  quirks: Quirks,
): Fix | undefined {
  const { api, capField } = quirks;
  const cap = chooseCap(endpoint, request, quirks);
  const affordable = Number(/can only afford (\d+)/.exec(message)?.[1]);
  if (affordable >= minCap && affordable < (cap ?? Infinity))
    return { request: { maxOutputTokens: affordable } };
  if (cap === undefined) return undefined;

  // The cap alone can exceed an account's tokens per minute.
  if (/request too large/i.test(message) && /per min/i.test(message))
    return cap > 8 * minCap ? { quirks: { accountLimit: Math.floor(cap / 2) } } : undefined;

  const namesCap = message.includes(String(cap));
  if (kind === 'overflow' && namesCap) {
    // The window leaves less room than the cap, so the window is cap enough.
    if (api !== 'messages') return { request: { maxOutputTokens: undefined } };
    return cap > modestCap ? { request: { maxOutputTokens: modestCap } } : undefined;
  }
  if (kind !== 'rejected' || !(namesCap || aboutCap.test(message))) return undefined;

  const isUnknownField =
    /(unsupported|unknown|unrecognized) (param|field|request)|extra.(inputs|forbidden)/i;
  const isFirstName = capField === getDefaultQuirks(endpoint).capField;
  if (api === 'chat' && isFirstName && isUnknownField.test(message) && message.includes(capField))
    return {
      quirks: { capField: capField === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens' },
    };

  const stated = Number(statedLimit.exec(message)?.[1]);
  if (stated < cap) return { quirks: { outputLimit: stated } };
  if (api !== 'messages' && !isOpenRouter(endpoint)) return { quirks: { outputLimit: cap } };
  return cap > 8 * minCap ? { quirks: { outputLimit: Math.floor(cap / 2) } } : undefined;
}

/** Leaves out reasoning that the provider no longer accepts, as when the tools have changed since. */
function dropReasoning({ messages }: ModelRequest): Fix | undefined {
  if (!messages.some((message) => message.role === 'assistant' && message.raw)) return undefined;
  const strip = (message: Message): Message =>
    message.role === 'assistant' ? { ...message, raw: undefined } : message;
  return { request: { messages: messages.map(strip) } };
}

function hasImages({ messages }: ModelRequest): boolean {
  return messages.some(
    (message) => message.role !== 'assistant' && getImages(message.parts).length > 0,
  );
}

function refuseImages({ name }: Endpoint, request: ModelRequest, { refused }: Quirks): Fix {
  return {
    ...(!refused.includes('images') && { quirks: { refused: [...refused, 'images'] } }),
    request: dropImages(request, 'you cannot see images'),
    warning: `${name} cannot see images, so its agents worked without them.`,
  };
}

/** Replaces each image with a note for the model. */
function dropImages({ messages }: ModelRequest, why: string): Partial<ModelRequest> {
  const text = `[An image was left out here, because ${why}. Do not guess what it shows; say so if the task depends on it.]`;
  const replace = (part: Part): Part => (part.type === 'image' ? { type: 'text', text } : part);
  return {
    messages: messages.map((message) =>
      message.role === 'assistant' ? message : { ...message, parts: message.parts.map(replace) },
    ),
  };
}
