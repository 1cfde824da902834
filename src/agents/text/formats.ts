import { isObject } from '../../core/json.ts';
import { joinParagraphs } from '../../core/text.ts';
import { parseCodeBlocks } from './code-blocks.ts';
import type { TextContext, TextRequest } from './context.ts';
import { createFilesFormat, getConventions } from './files-format.ts';
import { findJsonValues, formatExample, pickFields, type Schema } from './json.ts';
import { parseReview } from './review.ts';

export interface Action {
  name: string;
  args: object;
}

export type ParsedReply =
  | { actions: Action[] }
  /** What to tell the model about a reply that could not be used. */
  | { problem: string }
  /** The reply is partial, and one more prompt completes it. */
  | { followUp: ReplyFormat };

/** A reply format: how to ask for it and how to parse it. */
export interface ReplyFormat {
  instruction: string;
  schema?: Schema;
  /** Whether a reply replaces all earlier ones, which the model then need not see. */
  replacesEarlier?: boolean;
  parse(text: string): ParsedReply;
}

const documentLines = { min: 4, max: 20, charactersEach: 150 };

/** Chooses the reply format from the schema of the agent's `submit` tool. */
export async function chooseFormat(request: TextRequest): Promise<ReplyFormat> {
  const submit: Schema = request.tools.find((tool) => tool.name === 'submit')?.parameters ?? {};
  const fields = Object.keys(submit.properties ?? {});
  const required = submit.required ?? [];
  if (fields.includes('findings')) return createReviewFormat();
  if (fields.includes('document'))
    return createDocumentFormat(
      request.context,
      pickFields(
        submit,
        // A brief's modules are optional only because a question may take its place.
        fields.includes('modules') ? ['modules'] : required.filter((field) => field !== 'document'),
      ),
    );
  if (required.includes('command'))
    return createCommandFormat(
      await request.context.findSourceFile(),
      pickFields(submit, required),
    );
  const writesFiles =
    request.tools.some((tool) => tool.name === 'write_file') &&
    required.every((field) => field === 'summary');
  return writesFiles
    ? createFilesFormat(request, fields.includes('retired_tests'))
    : createJsonFormat(pickFields(submit, required), 'Reply with JSON only', {});
}

/**
 * Asks for a verdict first and findings second. Asked only for problems, a small model always finds
 * one.
 */
function createReviewFormat(): ReplyFormat {
  const properties = {
    verdict: { enum: ['approved', 'changes requested'] },
    findings: { type: 'array', items: { type: 'string' } },
  };
  const schema = pickFields({ properties }, ['verdict', 'findings']);
  return {
    instruction: `Is it right, and is it all that was asked for? Reply with JSON only.
If so: {"verdict": "approved", "findings": []}
If not: {"verdict": "changes requested", "findings": [what must change]}`,
    schema,
    parse(text) {
      const findings = parseReview(text);
      return findings ? submit({ findings }) : { problem: 'That gives no clear verdict.' };
    },
  };
}

/**
 * Asks for a document as plain text, and for its other fields afterwards. Small models write poorly
 * inside a JSON string.
 */
async function createDocumentFormat(context: TextContext, rest: Schema): Promise<ReplyFormat> {
  const fields = rest.required ?? [];
  // Left to choose, a small architect invents modules and forgets the file that was asked for.
  const onlyFile = fields.includes('modules') && (await context.findSourceFile());
  // Told only to be short, a small model lists points until it is cut off.
  const { min, max, charactersEach } = documentLines;
  const lines = Math.min(
    Math.max(Math.round((await context.readRequirement()).length / charactersEach), min),
    max,
  );
  const listed = `Reply with a numbered list of ${lines} short lines, and nothing else.`;
  return {
    instruction: joinParagraphs(onlyFile && `There is one module, ${onlyFile}.`, listed),
    parse(text) {
      const document = stripOuterFence(text);
      if (!document) return { problem: 'The reply was empty.' };
      const asJson = document.startsWith('{') && findFields(document, ['document', ...fields]);
      if (asJson) return submit(asJson);
      if (fields.length === 0) return submit({ document });
      if (onlyFile)
        return submit({ document, modules: [{ name: 'main', files: [onlyFile], tier: 'senior' }] });
      return {
        followUp: createJsonFormat(
          rest,
          `Now list its ${fields.join(' and ')}, as few as will do, in JSON only`,
          { document },
        ),
      };
    },
  };
}

function createCommandFormat(sourceFile: string | undefined, schema: Schema): ReplyFormat {
  const program = getConventions(sourceFile)?.program;
  const example = program
    ? `${sourceFile}, such as: ${program} ${sourceFile}`
    : 'one of the files above';
  return createJsonFormat(
    schema,
    `The command is one line that runs ${example}\nReply with JSON only`,
    {},
  );
}

function createJsonFormat(schema: Schema, ask: string, known: object): ReplyFormat {
  return {
    instruction: `${ask}: ${formatExample(schema)}`,
    schema,
    parse(text) {
      const given = findFields(text, schema.required ?? []);
      return given
        ? submit({ ...dropUnknownDependencies(given), ...known })
        : { problem: `That holds no complete JSON with ${schema.required?.join(' and ')}.` };
    },
  };
}

/**
 * Finds the first JSON object that has all these fields. A bare list is taken as the value of the
 * only field.
 */
function findFields(text: string, fields: string[]): Record<string, unknown> | undefined {
  return findJsonValues(text)
    .map(({ value }) =>
      Array.isArray(value) && fields.length === 1 ? { [String(fields[0])]: value } : value,
    )
    .filter(isObject)
    .find((value) => fields.every((field) => field in value));
}

/** Keeps only other modules in `depends_on`. Small models also list files and libraries there. */
function dropUnknownDependencies(fields: Record<string, unknown>): object {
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

function stripOuterFence(text: string): string {
  const [first, ...others] = parseCodeBlocks(text);
  const isWrapped =
    first &&
    others.length === 0 &&
    first.before.length === 0 &&
    text.trimEnd().endsWith(first.fence);
  return (
    isWrapped && /^(markdown|md|json|)$/.test(first.info) ? first.lines.join('\n') : text
  ).trim();
}

function submit(args: object): ParsedReply {
  return { actions: [{ name: 'submit', args }] };
}
