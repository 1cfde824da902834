import { isAbsolute } from 'node:path';
import { z } from 'zod';
import type { Finding, Module } from '../core/state.ts';
import { truncate } from '../core/text.ts';
import { stripReasoning } from '../models/message.ts';
import { sortInBuildOrder } from './modules.ts';
import { pageUrl } from '../environment/web/browser.ts';
import type { AgentOutputs, ChangeTask, OutputKind } from './stage.ts';

// The arguments of `submit` for each kind of task. Much of what they hold goes into history, so all of it is bounded.

const maxModules = 200;
const maxFindings = 30;

const cleanAnswer = (text: string): string => stripReasoning(text).trim();
const limitText = (maxLength: number): z.ZodType<string> =>
  z.string().transform((text) => truncate(cleanAnswer(text), maxLength));
const longText = z.string().max(500_000).transform(cleanAnswer);
const document = longText.pipe(z.string().min(1, 'The document is empty')).describe('Markdown');
const matchOneOf = <const Value extends string>(...values: [Value, ...Value[]]): z.ZodType<Value> =>
  z.preprocess(
    (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
    z.enum(values),
  );

const name = z.string().trim().min(1).max(80);
const tier = matchOneOf('junior', 'senior');
const path = z
  .string()
  .max(300)
  .refine(
    (file) => !isAbsolute(file) && !file.split('/').includes('..'),
    'A path must lie inside the repository, relative to its root',
  )
  .transform((file) => file.replace(/^\.\//, ''));

const anyModules = z
  .array(
    z.object({ name, files: z.array(path).max(100), depends_on: z.array(name).default([]), tier }),
  )
  .max(maxModules)
  .transform((list, context): Module[] => {
    const designed = list.map(({ depends_on: dependsOn, ...module }) => ({ ...module, dependsOn }));
    for (const message of findDesignProblems(designed))
      context.addIssue({ code: 'custom', message });
    return designed;
  });

const modules = anyModules.refine((list) => list.length > 0, 'Give at least one module');
const flag = z.preprocess(
  (value) => (value === 'true' || value === 'false' ? value === 'true' : value),
  z.boolean(),
);

const findings = z
  .array(z.object({ severity: matchOneOf('blocking', 'note'), text: limitText(2000) }))
  .transform((list): Finding[] =>
    list.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, maxFindings),
  );

export const outputSchemas: { [Kind in OutputKind]: z.ZodType<AgentOutputs[Kind]> } = {
  document: z.object({ document }),
  prd: z
    .object({
      document: longText.optional().describe('Markdown'),
      question: limitText(2000).optional(),
    })
    .refine((given) => given.document || given.question, 'Give the PRD as `document`'),
  design: z.object({ document, modules }),
  brief: z
    .object({
      document: longText.optional().describe('The brief, in Markdown'),
      size: matchOneOf('small', 'large').default('small'),
      tests: flag.default(true).describe('Whether QA is to write tests'),
      modules: anyModules.default([]),
      question: limitText(2000).optional().describe('In place of all the rest'),
    })
    .refine((given) => given.document || given.question, 'Give the brief as `document`'),
  tiers: z.object({ modules: z.array(z.object({ name, tier })) }),
  review: z.object({ findings }),
};

export interface WorkOutput {
  summary: string;
  dispute?: { test: string; reason: string };
  retired_tests?: string[];
  changed_tests?: { test: string; reason: string }[];
  criteria?: { criterion: string; tests: string[] }[];
  not_checked?: string;
  command?: string;
  start?: string | undefined;
  pages?: string[] | undefined;
  /** Why the task cannot be done. */
  blocked?: string;
}

const summary = limitText(2000).describe(
  'A commit message: a subject in the imperative, then any reasons',
);
/** Models fill in every field of a schema, needed or not. */
const optionalText = z
  .preprocess((value) => value || '', limitText(2000))
  .transform((text) =>
    /^(no|none|n\/a|null|false|not blocked|nothing|)\.?$/i.test(text) ? undefined : text,
  )
  .optional();
const notChecked = optionalText.describe(
  'Only if there is something that you could not open or check, and that the tests and checks, which the engine runs later, do not cover: what',
);
export const blocked: z.ZodType<string | undefined> = optionalText.describe(
  'Only if the task cannot be done: why not. This pauses the run for a person',
);
const testName = z.string().trim().min(1).max(300);

export const workSchemas: Record<ChangeTask['access'], z.ZodType<WorkOutput>> = {
  code: z.object({
    summary,
    dispute: z
      .object({ test: limitText(300), reason: limitText(2000) })
      .optional()
      .describe('Only if a locked test is wrong'),
    not_checked: notChecked,
    blocked,
  }),
  tests: z.object({
    summary,
    retired_tests: z
      .array(testName)
      .max(200)
      .optional()
      .describe('Names of existing tests that you removed or renamed'),
    changed_tests: z
      .array(z.object({ test: testName, reason: limitText(500) }))
      .max(200)
      .optional()
      .describe(
        'Each existing test that you changed or removed, and the words of the requirement that call for it',
      ),
    criteria: z
      .array(z.object({ criterion: z.coerce.string().max(300), tests: z.array(testName).max(100) }))
      .max(100)
      .optional()
      .describe(
        'For each numbered criterion, such as AC-1, the names of your tests for it. The end of a name, or a file, will do',
      ),
    not_checked: notChecked,
    blocked,
  }),
  smoke: z
    .object({
      summary,
      command: z.string().trim().min(1).max(10_000),
      start: z
        .string()
        .trim()
        .max(300)
        .refine((text) => !/\p{Cc}/u.test(text), 'Expected one line')
        .optional()
        .describe('The command with which a user starts the program'),
      pages: z
        .array(pageUrl)
        .max(8)
        .optional()
        .describe('Addresses of its web pages, once started'),
    })
    .refine(
      ({ start, pages }) => start || !pages?.length,
      'Give the `start` command that serves the pages',
    ),
};

function findDesignProblems(designed: Module[]): string[] {
  const names = designed.map((module) => module.name);
  const twice = names
    .filter((one, index) => names.indexOf(one) !== index)
    .map((one) => `Two modules are named '${one}'`);
  const unknown = designed.flatMap((module) =>
    module.dependsOn
      .filter((other) => !names.includes(other))
      .map((other) => `'${module.name}' depends on '${other}', which is not a module`),
  );
  if (twice.length + unknown.length > 0) return [...twice, ...unknown];
  if (JSON.stringify(designed).length > 200_000)
    return ['The modules list too many files. Name folders in their place.'];
  const ordered = sortInBuildOrder(designed);
  const stuck = designed.filter((module) => !ordered.includes(module)).map((module) => module.name);
  return stuck.length > 0
    ? [`These modules wait for each other in a cycle: ${stuck.join(', ')}`]
    : [];
}
