import { isFault } from '../fault.ts';
import type { Message, Model, ModelRequest, Reply } from '../model.ts';
import { addUsage, noUsage } from '../usage.ts';
import { wrapModel } from '../wrap.ts';
import { formFor, type Form, type Reading } from './form.ts';
import { plainHistory, type Note } from './history.ts';
import { readBeforeReplacing } from './shown.ts';

const longestReply = 200_000;
const tooLong: Reading = { problem: 'It was too long, or repeated itself. Write less.' };

/** Lets a model that cannot call tools work for an agent: it is asked in plain words, and its reply is read back into calls. */
export function withTextProtocol(model: Model): Model {
  let takesSchemas = true;

  async function ask(request: ModelRequest, messages: Message[], { schema }: Form): Promise<Reply> {
    const plain = { ...request, system: request.brief ?? request.system, tools: [], messages };
    if (!schema || !takesSchemas) return model.complete(plain);
    try {
      return await model.complete({ ...plain, replySchema: schema });
    } catch (error) {
      if (!isFault(error, 'no-schema', 'rejected')) throw error;
      takesSchemas = false;
      return model.complete(plain);
    }
  }

  return wrapModel(model, async (request) => {
    let form = formFor(request);
    const messages = plainHistory(request.messages, form.instruction);
    let usage = noUsage;
    let text: string | undefined;
    for (;;) {
      const reply = await ask(request, messages, form);
      if (reply.kind === 'overflow') return reply;
      usage = addUsage(usage, reply.usage);
      if (reply.message.calls.length > 0) return { ...reply, usage };

      text ??= reply.message.text;
      const reading = reply.kind === 'cut' || reply.message.text.length > longestReply ? tooLong : form.read(reply.message.text);
      if (!('followUp' in reading)) {
        const { actions, problem } = 'actions' in reading ? await readBeforeReplacing(reading.actions, request) : { ...reading, actions: [] };
        const note: Note = { textProtocol: true, problem };
        const calls = actions.map(({ name, args }, index) => (
          { id: `text_${request.messages.length}_${index}`, name, arguments: JSON.stringify(args) }
        ));
        return { ...reply, usage, message: { role: 'assistant', text, calls, raw: { model: textNameOf(model), items: note } } };
      }
      form = reading.followUp;
      messages.push(reply.message, { role: 'user', text: form.instruction });
    }
  });
}

/** Marks a turn as made through the text protocol. It is no model's name, so the turn's note is never sent to a server. */
export function textNameOf(model: Model): string {
  return `${model.name} in text`;
}
