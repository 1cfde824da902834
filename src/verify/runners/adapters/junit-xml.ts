import { XMLParser, XMLValidator } from 'fast-xml-parser';
import type { TestCase } from '../../../core/test-report.ts';

export interface JunitCase extends Pick<TestCase, 'name' | 'status' | 'message'> {
  className: string;
  file?: string;
}

interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  htmlEntities: true,
});

/** Returns the cases of a JUnit report, or undefined if the report is invalid or incomplete. */
export function parseJunit(xml: string): JunitCase[] | undefined {
  try {
    if (
      XMLValidator.validate(xml) !== true ||
      /<!ENTITY/.test(xml.slice(0, xml.indexOf('<testsuite')))
    )
      return undefined;
    const suites = toElements(parser.parse(xml)).filter((element) =>
      element.tag.startsWith('testsuite'),
    );
    return suites.length > 0
      ? suites.flatMap((suite) => collectCases(suite, undefined))
      : undefined;
  } catch {
    return undefined;
  }
}

function collectCases(element: Element, outerFile: string | undefined): JunitCase[] {
  const {
    name = '',
    classname: className = '',
    file = outerFile,
    status = '',
  } = element.attributes;
  const identity = { name, className, file };
  // A suite can have its own failure, as when its setup fails.
  const problem = element.children.find((child) => ['failure', 'error'].includes(child.tag));
  // CTest has a test's message only in its output.
  const output = element.children.find((child) => child.tag === 'system-out')?.text ?? '';
  const failures: JunitCase[] = problem
    ? [
        {
          ...identity,
          status: 'failed',
          message: describeFailure(problem) + (problem.text ? '' : output),
        },
      ]
    : [];
  if (element.tag !== 'testcase')
    return [...failures, ...element.children.flatMap((child) => collectCases(child, file))];
  if (problem) return failures;
  if (/^(fail|error)/.test(status)) return [{ ...identity, status: 'failed' }];
  const isSkipped =
    element.children.some((child) => child.tag === 'skipped') ||
    /^(skip|notrun|disabled)/.test(status);
  return [{ ...identity, status: isSkipped ? 'skipped' : 'passed' }];
}

function describeFailure({ attributes: { message = '' }, text }: Element): string {
  return text.includes(message) ? text : `${message}\n${text}`;
}

function toElements(nodes: Record<string, unknown>[]): Element[] {
  return nodes.flatMap((node) => {
    const [tag, content] = Object.entries(node).find(([key]) => key !== ':@') ?? [];
    if (!tag || !Array.isArray(content)) return [];
    const text = content.map((child: Record<string, unknown>) => child['#text'] ?? '').join('');
    return [
      {
        tag,
        attributes: (node[':@'] ?? {}) as Element['attributes'],
        children: toElements(content),
        text,
      },
    ];
  });
}
