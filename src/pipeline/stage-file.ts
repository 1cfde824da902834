import { z } from 'zod';
import type { Category, CustomStage } from '../core/plan.ts';
import { collapseWhitespace } from '../core/text.ts';
import { coerce, findSchemaErrors, getChildShape, listKeys, toShape } from './config/schema.ts';
import { findMisspelt, findName, suggestNames } from './names.ts';
import { createDiagnostics, createFileProblem, type Diagnostics, quote } from './problem.ts';
import { isMapping, parseYaml, type Reporter, silentReporter } from './yaml-source.ts';

type Kind = CustomStage['kind'];

const categoryOfKind: Record<Kind, Category> = {
  document: 'input',
  review: 'review',
  code: 'engineering',
  command: 'qa',
};
const maxDescriptionLength = 120;

/**
 * Parses `.troupe/stages/NAME.md`. An invalid file still gives a stage, so that its name is not
 * also reported as unknown.
 */
export function parseStageFile(
  name: string,
  text: string,
  file: string,
  diagnostics: Diagnostics,
): CustomStage {
  const before = diagnostics.problems.length;
  const { fields, body: prompt, report } = readFrontMatter(text, file, diagnostics);
  const kind = fields.kind ?? inferKind(name, fields);
  if (diagnostics.problems.length === before) checkFields(kind, fields, prompt, report);

  const common = {
    name,
    label: collapseWhitespace(fields.label || toLabel(fields.name || name)),
    description: collapseWhitespace(
      fields.description ?? (getFirstSentence(prompt) || `Runs ${fields.command}`),
    ),
    category: fields.category ?? categoryOfKind[kind ?? 'document'],
    prompt,
  };
  if (kind === 'review') return { ...common, kind, reviews: fields.reviews ?? 'code' };
  if (kind === 'command') return { ...common, kind, command: fields.command ?? '' };
  return { ...common, kind: kind ?? 'document' };
}

/** Whether the file says what kind of stage it is, and so is more than instructions. */
export function hasKind(name: string, text: string): boolean {
  const { fields } = readFrontMatter(text, name, createDiagnostics());
  return (fields.kind ?? inferKind(name, fields)) !== undefined;
}

function inferKind(name: string, { command, reviews, category }: FrontMatter): Kind | undefined {
  if (command !== undefined) return 'command';
  if (reviews !== undefined || category === 'review' || /review(er)?$/.test(name)) return 'review';
  return category === 'engineering' ? 'code' : undefined;
}

function checkFields(
  kind: Kind | undefined,
  { command, reviews }: FrontMatter,
  prompt: string,
  report: Reporter,
): void {
  if (!kind) {
    const cause = prompt === '' ? 'The stage has no kind and no prompt. ' : '';
    const kinds = `Valid kinds: ${Object.keys(categoryOfKind).join(', ')}`;
    report.problem(
      [],
      `${cause}Say what this stage does: start the file with '---', 'kind: KIND' and '---'.\n${kinds}`,
    );
    return;
  }
  if (kind === 'command' && !command)
    report.problem(['kind'], "A command stage needs 'command:', as in 'command: npm run lint'.");
  if (kind !== 'command' && command !== undefined) {
    report.problem(['command'], `A ${kind} stage runs no command. Use 'kind: command'.`, 'key');
  }
  if (kind !== 'review' && reviews !== undefined) {
    report.problem(['reviews'], `A ${kind} stage reviews nothing. Use 'kind: review'.`, 'key');
  }
  if (kind !== 'command' && prompt === '') {
    report.problem([], 'The stage has no prompt. Write its instructions below the front matter.');
  }
}

function toLabel(name: string): string {
  return name.replace(/[_-]/g, ' ').replace(/^./u, (first) => first.toUpperCase());
}

function getFirstSentence(prompt: string): string {
  const sentence = /^[#\s]*(.*?)(?:\.\s|\.?$)/m.exec(prompt)?.[1] ?? '';
  return sentence.length > maxDescriptionLength
    ? `${sentence.slice(0, maxDescriptionLength)}…`
    : sentence;
}

const frontMatterSchema = z.object({
  kind: z.enum(['document', 'review', 'code', 'command']).optional(),
  reviews: z.enum(['prd', 'design', 'code']).optional(),
  command: z.string().trim().optional(),
  label: z.string().trim().optional(),
  name: z.string().trim().optional(),
  description: z.string().optional(),
  category: z.enum(['input', 'review', 'engineering', 'qa', 'infrastructure']).optional(),
});
export type FrontMatter = z.infer<typeof frontMatterSchema>;

interface SplitFile {
  fields: FrontMatter;
  body: string;
  report: Reporter;
}

const frontMatterShape = toShape(frontMatterSchema);
const synonyms: Record<string, string> = {
  type: 'kind',
  run: 'command',
  title: 'label',
  subject: 'reviews',
};

const modelAdvice = " A stage's model is set in config.yaml, under llm.overrides.";
const openingLine = /^\s*-{3,}[ \t]*\n/;
const closingLine = /^(?:-{3,}|\.{3})(?:[ \t]+#.*|[ \t]*)$/m;
const kindLine = /^kind: *(?:document|review|code|command) *$/im;

/** Splits a stage file into its checked fields and its prompt. The front matter may be left out. */
export function readFrontMatter(text: string, file: string, diagnostics: Diagnostics): SplitFile {
  const { yaml, body } = splitFrontMatter(text);
  if (body === undefined) {
    diagnostics.problems.push(
      createFileProblem(file, "The front matter is never closed. End it with a line '---'."),
    );
  }
  if (body === text && kindLine.test(text)) {
    diagnostics.problems.push(
      createFileProblem(file, "The front matter is not opened. Make '---' the file's first line."),
    );
  }
  const source = parseYaml(yaml, file, diagnostics);
  const report = source?.reportTo(diagnostics) ?? silentReporter;
  return {
    fields: readFields(source?.data ?? {}, source?.anchorKeys ?? [], report),
    body: body?.trim() ?? '',
    report,
  };
}

/** Splits the text. Blank lines replace the opening `---`, so that line numbers stay right. */
function splitFrontMatter(text: string): { yaml: string; body?: string } {
  const opening = openingLine.exec(text)?.[0];
  if (!opening) return { yaml: '', body: text };
  const rest = text.slice(opening.length);
  const closing = closingLine.exec(rest);
  if (!closing) return { yaml: '' };
  return {
    yaml: opening.replace(/[^\n]/g, '') + rest.slice(0, closing.index),
    body: rest.slice(closing.index + closing[0].length),
  };
}

function readFields(data: unknown, anchorKeys: string[], report: Reporter): FrontMatter {
  if (!isMapping(data)) {
    report.problem([], `The front matter must hold 'key: value' lines, but holds ${quote(data)}.`);
    return {};
  }
  const fields: Record<string, unknown> = {};
  for (const [typed, value] of Object.entries(data)) {
    const known = findName(typed, [...listKeys(frontMatterShape), ...Object.keys(synonyms)]);
    if (!known) {
      if (anchorKeys.includes(typed) && !findMisspelt(typed, listKeys(frontMatterShape))) continue;
      const advice =
        typed === 'model' ? modelAdvice : suggestNames(typed, listKeys(frontMatterShape), 'keys');
      report.problem([typed], `Unknown key ${quote(typed)}.${advice}`, 'key');
      continue;
    }
    const key = synonyms[known] ?? known;
    const field = {
      [key]: coerce(value ?? undefined, getChildShape(frontMatterShape, key), [], []),
    };
    const [error] = findSchemaErrors(frontMatterSchema, field);
    if (error) report.problem([typed], `${typed} ${error.message}`);
    else if (key in fields)
      report.problem([typed], `${quote(typed)} gives '${key}' a second time. Keep one.`, 'key');
    else Object.assign(fields, field);
  }
  return frontMatterSchema.parse(fields);
}
