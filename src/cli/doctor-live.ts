import { randomBytes } from 'node:crypto';
import { InstalledPrograms } from '../agents/cli/conversation.ts';
import { type Notify, UserError } from '../core/errors.ts';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { formatCount, getFirstLine } from '../core/text.ts';
import { addUsage, noUsage } from '../core/usage.ts';
import { findToken, getWebHost } from '../github/api/access.ts';
import { Github } from '../github/api/client.ts';
import { chooseModel } from '../models/choose.ts';
import { resolveEndpoint } from '../models/endpoint.ts';
import { withAdvice } from '../models/errors.ts';
import { type AssistantMessage, type Message, toParts } from '../models/message.ts';
import type { Model, ToolSpec } from '../models/model.ts';
import { createRemoteModel } from '../models/remote-model.ts';

// The checks of `doctor --live`, which call the real services.

interface Finding {
  status: 'ok' | 'warning' | 'skipped';
  detail: string;
}

const maxModelMs = 300_000;
const maxGithubMs = 20_000;
const maxOutputTokens = 4000;

const tools: ToolSpec[] = [
  {
    name: 'read_file',
    description: 'Read a file.',
    parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
  },
  {
    name: 'submit',
    description: 'Hand in your result and end the task.',
    parameters: {
      type: 'object',
      properties: { summary: { type: 'string' } },
      required: ['summary'],
    },
  },
];

/** Tries every model in the settings, with no retry and no fallback. Throws the errors of all that fail. */
export async function callModels(
  llm: LlmSettings,
  access: ModelAccess,
  notify: Notify,
): Promise<Finding> {
  const names = [chooseModel(llm, access), ...Object.values(llm.overrides), ...llm.fallbacks];
  const endpoints = names.map((name) => resolveEndpoint(name, access));
  const programs = new InstalledPrograms();
  const results = await Promise.allSettled(
    [...new Map(endpoints.map((endpoint) => [endpoint.name, endpoint])).values()].map(
      (endpoint) => {
        const model = createRemoteModel(endpoint, llm.effort, access, programs.connect(endpoint));
        return callModel(withAdvice(model, endpoint), llm.tools === 'native', notify);
      },
    ),
  );
  programs.close();
  const detail = results
    .map((result) => (result.status === 'fulfilled' ? result.value.detail : result.reason.message))
    .join('\n');
  const findings = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  if (findings.length < results.length) throw new UserError(detail);
  return { status: findings.every(({ status }) => status === 'ok') ? 'ok' : 'warning', detail };
}

/** Has the model call a tool, and then repeat the tool's result. */
async function callModel(model: Model, usesTools: boolean, notify: Notify): Promise<Finding> {
  const signal = AbortSignal.timeout(maxModelMs);
  const task = usesTools
    ? 'Read code.txt with `read_file`. When you have its text, call `submit` with that text as the summary.'
    : 'Say hello.';
  const messages: Message[] = [{ role: 'user', parts: toParts(task) }];
  let usage = noUsage;

  async function ask(): Promise<AssistantMessage> {
    const request = {
      system: 'You are checking that a connection works. Be brief.',
      tools: usesTools ? tools : [],
      messages,
      labels: { run: 'doctor', stage: 'doctor', task: 'main' },
      signal,
      notify,
      warn: notify,
      maxOutputTokens,
    };
    const reply = await model.complete(request).catch((error: unknown) => {
      throw signal.aborted
        ? new UserError(`${model.name} did not answer in ${maxModelMs / 1000} s.`)
        : error;
    });
    if (reply.kind === 'overflow')
      throw new UserError(`The context window of ${model.name} is too small for a short prompt.`);
    usage = addUsage(usage, reply.usage);
    messages.push(reply.message);
    return reply.message;
  }

  function report(status: Finding['status'], what: string): Finding {
    const tokens = formatCount(usage.inputTokens + usage.outputTokens);
    const cost = usage.usd === null ? 'price unknown' : `$${usage.usd.toFixed(4)}`;
    return { status, detail: `${model.name} ${what} (${tokens} tokens, ${cost})` };
  }

  const first = await ask();
  if (!usesTools) return report('ok', 'answered; tools were not tried, as llm.tools is text');
  if (first.calls.length === 0)
    return report(
      'warning',
      `called no tool, and may need llm.tools: text. It said: ${getFirstLine(first.text, 100)}`,
    );

  const code = randomBytes(4).toString('hex');
  for (const { id } of first.calls)
    messages.push({ role: 'tool', callId: id, parts: toParts(code) });
  const { text, calls } = await ask();
  return JSON.stringify([text, calls]).includes(code)
    ? report('ok', 'called a tool and read its result')
    : report('warning', 'called a tool, but did not repeat its result');
}

/** Asks GitHub whose token this is, which changes nothing. */
export async function callGithub(notify: Notify): Promise<Finding> {
  const token = await findToken();
  if (!token) return { status: 'skipped', detail: 'no token, so no call was made' };
  const signal = AbortSignal.timeout(maxGithubMs);
  const login = await new Github('', token, { signal, notify })
    .fetchViewer()
    .catch((error: unknown) => {
      throw signal.aborted
        ? new UserError(`${getWebHost()} did not answer in ${maxGithubMs / 1000} s.`)
        : error;
    });
  return login
    ? { status: 'ok', detail: `${getWebHost()} accepts the token of ${login}` }
    : { status: 'warning', detail: `${getWebHost()} names no user for the token, as for an app's` };
}
