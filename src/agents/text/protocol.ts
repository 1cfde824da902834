import { joinParagraphs } from '../../core/text.ts';
import { isModelError } from '../../models/fault.ts';
import { type AssistantMessage, type Message, toParts } from '../../models/message.ts';
import type { Model, ModelRequest, Reply } from '../../models/model.ts';
import { wrapModel } from '../../models/wrap.ts';
import type { TextContext, TextRequest } from './context.ts';
import { type Action, type Form, formFor, type Reading } from './form.ts';
import { hasReplied, type Note, plainHistory, readNote } from './history.ts';
import { readBeforeReplacing } from './shown.ts';

/** The same for every agent, so that a local server reads the requirement and the documents once. The role comes last. */
const system =
  'You are one of a team that turns a requirement into tested code. Do exactly what your task says.';

/** A small model does best when it is cool, but then gives the same wrong answer every time that it is asked. */
const temperatures = { first: 0.2, retry: 0.6 };

const longestReply = 200_000;
const tooLong: Reading = { problem: 'It was too long, or repeated itself. Write less.' };

interface Question {
  form: Form;
  messages: Message[];
  temperature: number;
}

/** Lets a model that cannot call tools work for an agent: it is asked in plain words, and its reply is read back into calls. */
export function withTextProtocol(model: Model, context: TextContext): Model {
  let takesTemperature = true;
  let takesSchemas = true;

  /** A server that refuses a request is asked again without what it may not know. */
  async function ask(request: ModelRequest, question: Question): Promise<Reply> {
    const temperature = takesTemperature ? question.temperature : undefined;
    const replySchema = takesSchemas ? question.form.schema : undefined;
    try {
      return await model.complete({
        ...request,
        system,
        tools: [],
        messages: question.messages,
        temperature,
        replySchema,
      });
    } catch (error) {
      if (!isModelError(error, 'no-schema', 'rejected')) throw error;
      if (takesTemperature && error.message.includes('temperature')) takesTemperature = false;
      else if (replySchema) takesSchemas = false;
      else throw error;
      return ask(request, question);
    }
  }

  return wrapModel(model, async (original) => {
    const request = { ...original, context };
    const question = await nextQuestion(request);
    const reply = await ask(original, question);
    if (reply.kind === 'overflow' || reply.message.calls.length > 0) return reply;

    const { text } = reply.message;
    const reading =
      reply.kind === 'cut' || text.length > longestReply ? tooLong : question.form.read(text);
    const { actions, ...note } = await outcomeOf(reading, request);
    const calls = actions.map(({ name, args }, index) => ({
      id: `text_${request.messages.length}_${index}`,
      name,
      arguments: JSON.stringify(args),
    }));
    const items: Note = { textProtocol: true, ...note };
    return {
      ...reply,
      message: { role: 'assistant', text, calls, raw: { model: textNameOf(model), items } },
    };
  });
}

/** Marks a turn as made through the text protocol. It is no model's name, so the turn's note is never sent to a server. */
export function textNameOf(model: Model): string {
  return `${model.name} in text`;
}

/** It follows from the conversation alone, so a crash between the two halves of an answer loses neither. */
async function nextQuestion(request: TextRequest): Promise<Question> {
  const last = request.messages.at(-1);
  if (last?.role === 'assistant' && readNote(last)?.isHalf)
    return followUpOn(last, { ...request, messages: request.messages.slice(0, -1) });

  const form = await formFor(request);
  const isRetry = request.context.isRetry || hasReplied(request.messages);
  // Shown its own wrong file, a small model copies it, whatever it is told.
  const freshTask = await request.context.composeFreshTask();
  const history = freshTask
    ? request.messages.with(0, { role: 'user', parts: toParts(freshTask) })
    : request.messages;
  return {
    form,
    messages: plainHistory(
      history,
      joinParagraphs(request.context.role, form.instruction),
      form.isWhole,
    ),
    temperature: temperatures[isRetry ? 'retry' : 'first'],
  };
}

async function followUpOn({ text }: AssistantMessage, earlier: TextRequest): Promise<Question> {
  const asked = await nextQuestion(earlier);
  const reading = asked.form.read(text);
  if (!('followUp' in reading)) return asked;
  return {
    form: reading.followUp,
    messages: [
      ...asked.messages,
      { role: 'assistant', text, calls: [] },
      { role: 'user', parts: toParts(reading.followUp.instruction) },
    ],
    temperature: temperatures.first,
  };
}

async function outcomeOf(
  reading: Reading,
  request: TextRequest,
): Promise<{ actions: Action[] } & Omit<Note, 'textProtocol'>> {
  if ('followUp' in reading) return { actions: [], isHalf: true };
  return 'actions' in reading
    ? readBeforeReplacing(reading.actions, request)
    : { actions: [], problem: reading.problem };
}
