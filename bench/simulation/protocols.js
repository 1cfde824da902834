// Anthropic's Messages and OpenAI's Responses, each with its provider's rules for caching.
// `readPrompt` gives a request's cache key and blocks. `formatReply` gives the events of a reply:
// those that are sent with its first token, and the rest.

const maxBreakpoints = 4;
const lookBackBlocks = 20;
const maxSoughtBreakpoints = 80;

function toBlocks(content = [], type) {
  return typeof content === 'string' ? [{ type, text: content }] : content;
}

export const messages = {
  path: '/v1/messages',
  cacheLifetimeMs: 5 * 60_000,

  readPrompt({ model, tools = [], system, messages: turns, cache_control: automatic }) {
    const withRole = (role, content) => toBlocks(content, 'text').map((one) => ({ role, ...one }));
    const blocks = [
      ...tools.filter((tool) => !tool.defer_loading),
      // Claude Code's note for the bill differs between agents. It is given the benefit of the doubt.
      ...withRole('system', system).filter(({ text }) => !text.startsWith('x-anthropic-billing')),
      ...turns.flatMap(({ role, content }) => withRole(role, content)),
    ].map(({ cache_control: mark, ...content }) => ({ content, isBreakpoint: Boolean(mark) }));
    if (automatic) blocks.at(-1).isBreakpoint = true;
    if (blocks.filter(({ isBreakpoint }) => isBreakpoint).length > maxBreakpoints)
      throw new Error(`A request may have at most ${maxBreakpoints} cache breakpoints.`);
    for (const [index, block] of blocks.entries())
      block.isSought = blocks.slice(index, index + lookBackBlocks).some((one) => one.isBreakpoint);
    return { key: model, blocks };
  },

  formatReply({ text, calls = [] }, { id, model, usage }) {
    const content = [
      ...(text
        ? [
            [
              { type: 'text', text: '' },
              { type: 'text_delta', text },
            ],
          ]
        : []),
      ...calls.map(({ name, args }, index) => [
        { type: 'tool_use', id: `toolu_${id}_${index}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(args) },
      ]),
    ];
    const counts = {
      input_tokens: usage.plain,
      cache_read_input_tokens: usage.read,
      cache_creation_input_tokens: usage.written,
      output_tokens: usage.output,
    };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [] };
    return {
      opening: [{ type: 'message_start', message: { ...message, usage: counts } }],
      parts: content.map(([block, delta], index) => [
        { type: 'content_block_start', index, content_block: block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      closing: [
        {
          type: 'message_delta',
          delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' },
          usage: counts,
        },
        { type: 'message_stop' },
      ],
    };
  },
};

export const responses = {
  path: '/v1/responses',
  cacheLifetimeMs: 30 * 60_000,

  readPrompt({ model, tools = [], instructions = '', input, ...options }) {
    const isImplicit = options.prompt_cache_options?.mode !== 'explicit';
    const blocks = [
      { content: { tools, instructions } },
      ...input.flatMap(({ id: _id, content, output, ...item }) => {
        const isFromModel = item.role === 'assistant' || item.type?.endsWith('_call');
        const parts = toBlocks(content ?? output ?? [{}], 'input_text');
        return parts.map(({ prompt_cache_breakpoint: mark, ...part }, index) => ({
          content: { ...item, ...part },
          isExplicit: Boolean(mark),
          endsTurn: index === parts.length - 1 && !isFromModel,
        }));
      }),
    ];
    const ends = isImplicit ? blocks.filter(({ endsTurn }) => endsTurn) : [];
    const explicit = blocks.filter(({ isExplicit }) => isExplicit);
    for (const block of [...explicit, ...ends.slice(-1)].slice(-maxBreakpoints))
      block.isBreakpoint = true;
    for (const block of [...ends, ...explicit].slice(-maxSoughtBreakpoints)) block.isSought = true;
    return { key: `${model} ${options.prompt_cache_key}`, blocks };
  },

  formatReply({ text, calls = [] }, { id, model, usage }) {
    const output = [
      ...(text
        ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }]
        : []),
      ...calls.map(({ args, ...call }, index) => ({
        ...call,
        call_id: `call_${id}_${index}`,
        ...(typeof args === 'string'
          ? { type: 'custom_tool_call', input: args }
          : { type: 'function_call', arguments: JSON.stringify(args) }),
      })),
    ];
    const input = usage.plain + usage.read + usage.written;
    const counts = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: usage.read, cache_write_tokens: usage.written },
      output_tokens: usage.output,
      total_tokens: input + usage.output,
    };
    const response = { id: `resp_${id}`, model };
    return {
      opening: [
        { type: 'response.created', response },
        { type: 'response.output_item.added', output_index: 0, item: output[0] },
      ],
      parts: output.map((item, index) => [
        { type: 'response.output_item.done', output_index: index, item },
      ]),
      closing: [
        {
          type: 'response.completed',
          response: { ...response, status: 'completed', output, usage: counts },
        },
      ],
    };
  },
};
