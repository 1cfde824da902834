import { isObject } from '../../core/json.ts';
import { joinParagraphs } from '../../core/text.ts';
import { blocksOf } from './blocks.ts';
import type { TextContext, TextRequest } from './context.ts';
import { conventionsFor } from './conventions.ts';
import { filesForm } from './files-form.ts';
import { jsonValuesIn } from './json-values.ts';
import { readReview } from './review.ts';
import { narrowed, type Schema, sketchOf } from './schema.ts';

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
  /** The answer takes the place of any earlier one, which the model therefore need not see. */
  isWhole?: boolean;
  read(text: string): Reading;
}

const documentLines = { fewest: 4, most: 20, charactersEach: 150 };

/** The form follows from what the agent has to submit. */
export async function formFor(request: TextRequest): Promise<Form> {
  const submit: Schema = request.tools.find((tool) => tool.name === 'submit')?.parameters ?? {};
  const fields = Object.keys(submit.properties ?? {});
  const required = submit.required ?? [];
  if (fields.includes('findings')) return reviewForm();
  if (fields.includes('document'))
    return documentForm(
      request.context,
      narrowed(
        submit,
        required.filter((field) => field !== 'document'),
      ),
    );
  if (required.includes('command'))
    return commandForm(await request.context.findSourceFile(), narrowed(submit, required));
  const writesFiles =
    request.tools.some((tool) => tool.name === 'write_file') &&
    required.every((field) => field === 'summary');
  return writesFiles
    ? filesForm(request, fields.includes('retired_tests'))
    : jsonForm(narrowed(submit, required), 'Reply with JSON only', {});
}

/** Asked to list faults, a small model always finds one. So it is asked for a verdict, and for faults only after that. */
function reviewForm(): Form {
  const properties = {
    verdict: { enum: ['approved', 'changes requested'] },
    findings: { type: 'array', items: { type: 'string' } },
  };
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
async function documentForm(context: TextContext, rest: Schema): Promise<Form> {
  const fields = rest.required ?? [];
  // Left to choose, a small architect invents modules and forgets the file that was asked for.
  const onlyFile = fields.includes('modules') && (await context.findSourceFile());
  // Told only to be short, a small model lists points until it is cut off.
  const { fewest, most, charactersEach } = documentLines;
  const lines = Math.min(
    Math.max(Math.round((await context.readRequirement()).length / charactersEach), fewest),
    most,
  );
  const listed = `Reply with a numbered list of ${lines} short lines, and nothing else.`;
  return {
    instruction: joinParagraphs(onlyFile && `There is one module, ${onlyFile}.`, listed),
    read(text) {
      const document = withoutOuterFence(text);
      if (!document) return { problem: 'The reply was empty.' };
      const asJson = document.startsWith('{') && fieldsIn(document, ['document', ...fields]);
      if (asJson) return submit(asJson);
      if (fields.length === 0) return submit({ document });
      if (onlyFile)
        return submit({ document, modules: [{ name: 'main', files: [onlyFile], tier: 'senior' }] });
      return {
        followUp: jsonForm(
          rest,
          `Now list its ${fields.join(' and ')}, as few as will do, in JSON only`,
          { document },
        ),
      };
    },
  };
}

function commandForm(product: string | undefined, schema: Schema): Form {
  const program = conventionsFor(product)?.program;
  const example = program ? `${product}, such as: ${program} ${product}` : 'one of the files above';
  return jsonForm(schema, `The command is one line that runs ${example}\nReply with JSON only`, {});
}

function jsonForm(schema: Schema, ask: string, known: object): Form {
  return {
    instruction: `${ask}: ${sketchOf(schema)}`,
    schema,
    read(text) {
      const given = fieldsIn(text, schema.required ?? []);
      return given
        ? submit({ ...withRealDependencies(given), ...known })
        : { problem: `That holds no complete JSON with ${schema.required?.join(' and ')}.` };
    },
  };
}

/** The first JSON object that has all these fields. A bare list stands for the only field. */
function fieldsIn(text: string, fields: string[]): Record<string, unknown> | undefined {
  return jsonValuesIn(text)
    .map(({ value }) =>
      Array.isArray(value) && fields.length === 1 ? { [String(fields[0])]: value } : value,
    )
    .filter(isObject)
    .find((value) => fields.every((field) => field in value));
}

/** Small models list a module's own files and its libraries under `depends_on`. Only another module is worth waiting for. */
function withRealDependencies(fields: Record<string, unknown>): object {
  const { modules } = fields;
  if (!Array.isArray(modules) || !modules.every(isObject)) return fields;
  const fixed = modules.map((module) => {
    const isOther = (name: unknown): boolean =>
      modules.some((other) => other !== module && other.name === name);
    return Array.isArray(module.depends_on)
      ? { ...module, depends_on: module.depends_on.filter(isOther) }
      : module;
  });
  return { ...fields, modules: fixed };
}

function withoutOuterFence(text: string): string {
  const [first, ...others] = blocksOf(text);
  const isWrapped =
    first &&
    others.length === 0 &&
    first.before.length === 0 &&
    text.trimEnd().endsWith(first.fence);
  return (
    isWrapped && /^(markdown|md|json|)$/.test(first.info) ? first.lines.join('\n') : text
  ).trim();
}

function submit(args: object): Reading {
  return { actions: [{ name: 'submit', args }] };
}
