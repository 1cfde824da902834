import { isObject } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import { blocksOf } from './blocks.ts';
import { filesForm } from './files-form.ts';
import { jsonValuesIn } from './json-values.ts';
import { readReview } from './review.ts';
import { narrowed, sketchOf, type Schema } from './schema.ts';

export interface Action {
  name: string;
  args: object;
}

export type Reading =
  | { actions: Action[] }
  /** What to tell the model about a reply that could not be used. */
  | { problem: string }
  /** One more question completes the reply. */
  | { followUp: Form };

/** One kind of answer: how to ask for it and how to read it. */
export interface Form {
  instruction: string;
  schema?: Schema;
  read(text: string): Reading;
}

/** The form follows from what the agent has to submit. */
export async function formFor(request: ModelRequest): Promise<Form> {
  const submit: Schema = request.tools.find((tool) => tool.name === 'submit')?.parameters ?? {};
  const fields = Object.keys(submit.properties ?? {});
  const required = submit.required ?? [];
  if (fields.includes('findings')) return reviewForm();
  if (fields.includes('document')) return documentForm(narrowed(submit, required.filter((field) => field !== 'document')));
  const writesFiles = request.tools.some((tool) => tool.name === 'write_file') && required.every((field) => field === 'summary');
  return writesFiles ? filesForm(request, fields.includes('retired_tests')) : jsonForm(narrowed(submit, required), 'Reply with JSON only', {});
}

/** Asked to list faults, a small model always finds one. So it is asked for a verdict, and for faults only after that. */
function reviewForm(): Form {
  const properties = { verdict: { enum: ['approved', 'changes requested'] }, findings: { type: 'array', items: { type: 'string' } } };
  const schema = narrowed({ properties }, ['verdict', 'findings']);
  return {
    instruction: `Is it right, and is it all that was asked for? Reply with JSON only.
If so: {"verdict": "approved", "findings": []}
If not: {"verdict": "changes requested", "findings": [what must change]}`,
    schema,
    read(text) {
      const findings = readReview(text);
      return findings ? submit({ findings }) : { problem: 'That gives no clear verdict.' };
    },
  };
}

/** Small models write poorly inside a JSON string, so the fields that go with a document are asked for afterwards. */
function documentForm(rest: Schema): Form {
  return {
    instruction: 'Reply with the document only, in Markdown, in about ten short lines.',
    read(text) {
      const document = withoutOuterFence(text);
      if (!document) return { problem: 'The reply was empty.' };
      const fields = rest.required ?? [];
      const asJson = document.startsWith('{') && fieldsIn(document, ['document', ...fields]);
      if (asJson) return submit(asJson);
      if (fields.length === 0) return submit({ document });
      return { followUp: jsonForm(rest, `Now list its ${fields.join(' and ')}, as few as will do, in JSON only`, { document }) };
    },
  };
}

function jsonForm(schema: Schema, ask: string, known: object): Form {
  return {
    instruction: `${ask}: ${sketchOf(schema)}`,
    schema,
    read(text) {
      const given = fieldsIn(text, schema.required ?? []);
      return given ? submit({ ...given, ...known }) : { problem: `That holds no complete JSON with ${schema.required?.join(' and ')}.` };
    },
  };
}

/** The first JSON object that has all these fields. A bare list stands for the only field. */
function fieldsIn(text: string, fields: string[]): object | undefined {
  return jsonValuesIn(text)
    .map(({ value }) => (Array.isArray(value) && fields.length === 1 ? { [String(fields[0])]: value } : value))
    .filter(isObject)
    .find((value) => fields.every((field) => field in value));
}

function withoutOuterFence(text: string): string {
  const [first, ...others] = blocksOf(text);
  const isWrapped = first && others.length === 0 && first.before.length === 0 && text.trimEnd().endsWith(first.fence);
  return (isWrapped && /^(markdown|md|json|)$/.test(first.info) ? first.lines.join('\n') : text).trim();
}

function submit(args: object): Reading {
  return { actions: [{ name: 'submit', args }] };
}
