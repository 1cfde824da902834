import { joinParagraphs } from '../../core/text.ts';
import { splitFields } from '../../git/git.ts';
import type { Clone } from '../api/clone.ts';
import { sanitize, stripHiddenText, truncateMarkdown } from '../markdown.ts';

// Fills in a repository's pull request template, by its headings. A box is never ticked, because
// it is a person's statement.

export interface TemplateFacts {
  issue?: number;
  /** What was changed and why, as Markdown. */
  summary: string;
  /** How it was tested, as Markdown. */
  testing: string;
}

/** The folders in which GitHub looks, in its order. */
const folders = ['.github/', '', 'docs/'];
const maxTemplateLength = 12_000;
const sectionStart = /^(?=#{1,6} |\*\*.+\*\*:? *$)/m;
/** A line such as `Fixes #` or `Closes #(issue)`, which waits for a number. */
const issuePlaceholder = /^([-* ]*)(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? *#(?!\d).*$/gim;
/** A line that tells the author what to write, such as `Please describe…`. */
const instruction =
  /^[_*]*(?:please|briefly|describe|explain|provide|summari[sz]e|include)\b.*$/gim;
const emptyItem = /^[-*] *$/gm;
const headings = {
  skipped: /check ?list|\b(type|kind)s? of\b|screenshot|breaking|release note/i,
  testing: /\btest|verif|validat|\bqa\b/i,
  issue: /\b(issues?|tickets?)\b/i,
  summary: /summary|descri|overview|\bwhat\b|\bwhy\b|change|motivation|purpose/i,
};

/** Reads the template on the default branch, which the clone has checked out. */
export async function readTemplate(clone: Clone): Promise<string | undefined> {
  const listing = await clone.git(['ls-tree', '-z', 'HEAD', '--', '.', '.github/', 'docs/']);
  const pattern = /^100\d+ blob (\w+)\t(.*?)pull_request_template(?:\.md|\.txt)?$/i;
  const found = splitFields(listing).map((entry) => pattern.exec(entry));
  const [id] = folders.flatMap((name) => found.find((match) => match?.[2] === name)?.[1] ?? []);
  return id && clone.git(['cat-file', 'blob', id]);
}

/** Puts each fact under the first heading that asks for it. The summary comes first if none does. */
export function fillTemplate(template: string, { issue, summary, testing }: TemplateFacts): string {
  const reference = issue === undefined ? undefined : `#${issue}`;
  const unused = new Map(Object.entries({ summary, testing, issue: reference }));
  const sections = stripHiddenText(template)
    .split(sectionStart)
    .map((section) => {
      const heading = sectionStart.test(section) ? (section.split('\n', 1)[0] ?? '') : '';
      const [kind = ''] = Object.entries(headings).find(([, words]) => words.test(heading)) ?? [];
      const original = section.slice(heading.length).trim();
      const text = original.replaceAll(issuePlaceholder, reference ? `$1For ${reference}` : '');
      const isFilled = kind === 'issue' && text !== original;
      const fact = isFilled ? undefined : unused.get(kind);
      unused.delete(kind);
      const rest = (fact ? text.replaceAll(instruction, '') : text).replaceAll(emptyItem, '');
      return joinParagraphs(heading, fact, rest.trim());
    });
  const filled = joinParagraphs(unused.get('summary'), ...sections);
  return truncateMarkdown(sanitize(filled), maxTemplateLength);
}
