import { XMLParser, XMLValidator } from 'fast-xml-parser';
import type { TestCase } from '../../core/test-report.ts';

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

/** The cases of a JUnit report; undefined if the text is not a whole one. */
export function parseJunit(xml: string): JunitCase[] | undefined {
  try {
    if (
      XMLValidator.validate(xml) !== true ||
      /<!ENTITY/.test(xml.slice(0, xml.indexOf('<testsuite')))
    )
      return undefined;
    const suites = elementsOf(parser.parse(xml)).filter((element) =>
      element.tag.startsWith('testsuite'),
    );
    return suites.length > 0 ? suites.flatMap((suite) => casesOf(suite, undefined)) : undefined;
  } catch {
    return undefined;
  }
}

function casesOf(element: Element, outerFile: string | undefined): JunitCase[] {
  const {
    name = '',
    classname: className = '',
    file = outerFile,
    status = '',
  } = element.attributes;
  const identity = { name, className, file };
  // A suite can have a fault of its own, as when its set-up fails.
  const fault = element.children.find((child) => ['failure', 'error'].includes(child.tag));
  const failures: JunitCase[] = fault
    ? [{ ...identity, status: 'failed', message: describe(fault) }]
    : [];
  if (element.tag !== 'testcase')
    return [...failures, ...element.children.flatMap((child) => casesOf(child, file))];
  if (fault) return failures;
  if (/^(fail|error)/.test(status)) return [{ ...identity, status: 'failed' }];
  const isSkipped =
    element.children.some((child) => child.tag === 'skipped') ||
    /^(skip|notrun|disabled)/.test(status);
  return [{ ...identity, status: isSkipped ? 'skipped' : 'passed' }];
}

function describe({ attributes: { message = '' }, text }: Element): string {
  return text.includes(message) ? text : `${message}\n${text}`;
}

function elementsOf(nodes: Record<string, unknown>[]): Element[] {
  return nodes.flatMap((node) => {
    const [tag, content] = Object.entries(node).find(([key]) => key !== ':@') ?? [];
    if (!tag || !Array.isArray(content)) return [];
    const text = content.map((child: Record<string, unknown>) => child['#text'] ?? '').join('');
    return [
      {
        tag,
        attributes: (node[':@'] ?? {}) as Element['attributes'],
        children: elementsOf(content),
        text,
      },
    ];
  });
}
