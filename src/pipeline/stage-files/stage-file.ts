import type { Category, CustomStage } from '../../core/plan.ts';
import { collapseWhitespace } from '../../core/text.ts';
import type { Diagnostics } from '../problem.ts';
import type { Reporter } from '../yaml-source.ts';
import { type FrontMatter, readFrontMatter } from './front-matter.ts';

type Kind = CustomStage['kind'];

const categoryOfKind: Record<Kind, Category> = {
  document: 'input',
  review: 'review',
  code: 'engineering',
  command: 'qa',
};
const longestDescription = 120;

/** Makes a stage of the text of `.troupe/stages/NAME.md`. A faulty file gives a stand-in, so that its name stays known. */
export function parseStageFile(
  name: string,
  text: string,
  file: string,
  diagnostics: Diagnostics,
): CustomStage {
  const before = diagnostics.problems.length;
  const { fields, body: prompt, report } = readFrontMatter(text, file, diagnostics);
  const kind = fields.kind ?? impliedKind(name, fields);
  if (diagnostics.problems.length === before) checkFields(kind, fields, prompt, report);

  const common = {
    name,
    label: collapseWhitespace(fields.label || labelOf(fields.name || name)),
    description: collapseWhitespace(
      fields.description ?? (firstSentence(prompt) || `Runs ${fields.command}`),
    ),
    category: fields.category ?? categoryOfKind[kind ?? 'document'],
    prompt,
  };
  if (kind === 'review') return { ...common, kind, reviews: fields.reviews ?? 'code' };
  if (kind === 'command') return { ...common, kind, command: fields.command ?? '' };
  return { ...common, kind: kind ?? 'document' };
}

function impliedKind(name: string, { command, reviews, category }: FrontMatter): Kind | undefined {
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

function labelOf(name: string): string {
  return name.replace(/[_-]/g, ' ').replace(/^./u, (first) => first.toUpperCase());
}

function firstSentence(prompt: string): string {
  const sentence = /^[#\s]*(.*?)(?:\.\s|\.?$)/m.exec(prompt)?.[1] ?? '';
  return sentence.length > longestDescription
    ? `${sentence.slice(0, longestDescription)}…`
    : sentence;
}
