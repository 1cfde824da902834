import { z } from 'zod';
import { faultsOf } from '../config/setting-faults.ts';
import { keysOf, shapeOf, shapeUnder } from '../config/setting-shapes.ts';
import { tidy } from '../config/tidy-settings.ts';
import { findMisspelt, findName, offerNames } from '../names.ts';
import { type Diagnostics, quote, wholeFileProblem } from '../problem.ts';
import { isMapping, noReport, parseYaml, type Reporter } from '../yaml-source.ts';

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

const shape = shapeOf(frontMatterSchema);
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
  const { yaml, body } = split(text);
  if (body === undefined) {
    diagnostics.problems.push(
      wholeFileProblem(file, "The front matter is never closed. End it with a line '---'."),
    );
  }
  if (body === text && kindLine.test(text)) {
    diagnostics.problems.push(
      wholeFileProblem(file, "The front matter is not opened. Make '---' the file's first line."),
    );
  }
  const source = parseYaml(yaml, file, diagnostics);
  const report = source?.reportTo(diagnostics) ?? noReport;
  return {
    fields: readFields(source?.data ?? {}, source?.anchorKeys ?? [], report),
    body: body?.trim() ?? '',
    report,
  };
}

/** Blank lines stand in for the opening, so that lines keep their numbers. */
function split(text: string): { yaml: string; body?: string } {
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
    const known = findName(typed, [...keysOf(shape), ...Object.keys(synonyms)]);
    if (!known) {
      if (anchorKeys.includes(typed) && !findMisspelt(typed, keysOf(shape))) continue;
      const advice = typed === 'model' ? modelAdvice : offerNames(typed, keysOf(shape), 'keys');
      report.problem([typed], `Unknown key ${quote(typed)}.${advice}`, 'key');
      continue;
    }
    const key = synonyms[known] ?? known;
    const field = { [key]: tidy(value ?? undefined, shapeUnder(shape, key), [], []) };
    const [fault] = faultsOf(frontMatterSchema, field);
    if (fault) report.problem([typed], `${typed} ${fault.complaint}`);
    else if (key in fields)
      report.problem([typed], `${quote(typed)} gives '${key}' a second time. Keep one.`, 'key');
    else Object.assign(fields, field);
  }
  return frontMatterSchema.parse(fields);
}
