import { isObject } from '../../core/json.ts';
import { findJsonValues, type JsonValue } from './json.ts';

interface Finding {
  severity: 'blocking' | 'note';
  text: string;
}

const rejection =
  /\b(LBTM|looks bad to me|needs[ _]revision|changes[ _]requested|request(ing)?[ _]changes|not\s+(approved|LGTM))\b/i;
const approval = /^(LGTM|approved?|looks good to me)$/i;
const verdictLabel = /^((final|overall|code|review) )*(verdict|result|decision|conclusion) ?:? ?/i;
const leadIn =
  /^(here (is|are) (my|the) (review|findings|JSON)( in JSON( format)?)?|(final )?answer|review|findings)?$/i;
const minorSeverity = /^(note|nit|minor|info|suggestion|non-blocking)$/i;

/**
 * Parses a review's findings. Returns undefined if the review is unclear, so that doubt never
 * counts as approval.
 */
export function parseReview(text: string): Finding[] | undefined {
  const values = findJsonValues(text);
  const lists = values
    .map(({ value }) => extractFindings(value))
    .filter((list) => list !== undefined);
  const findings = lists.flat();
  if (findings.some(({ severity }) => severity === 'blocking')) return findings;

  const verdicts = values.flatMap(({ value }) => extractVerdicts(value));
  const prose = extractProse(values, text);
  if ([...verdicts, prose].some((words) => rejection.test(words)))
    return [{ severity: 'blocking', text: text.trim() }];
  if (!verdicts.every((verdict) => approval.test(verdict)) || prose.includes('"blocking"'))
    return undefined;

  const lines = prose.split('\n').map(stripMarkdown).filter(Boolean);
  if (endsInApproval(lines)) return findings;
  // Prose around the JSON, or another field in it, may take back what an empty list says.
  const standsAlone = values.length === 1 && leadIn.test(lines.join(' ').replace(/:$/, ''));
  const isOnlyFindings =
    lists.length > 0 &&
    values.every(({ value }) => !isObject(value) || Object.keys(value).length === 1);
  return standsAlone && (isOnlyFindings || verdicts.length > 0) ? findings : undefined;
}

function extractFindings(value: unknown): Finding[] | undefined {
  const list = isObject(value) ? value.findings : value;
  if (
    !Array.isArray(list) ||
    (list === value && !list.every((item) => isObject(item) && 'severity' in item))
  )
    return undefined;
  return list.map((item: unknown) => {
    const { severity, text }: Record<string, unknown> = isObject(item) ? item : { text: item };
    return {
      severity: minorSeverity.test(String(severity)) ? 'note' : 'blocking',
      text: typeof text === 'string' ? text : JSON.stringify(item),
    };
  });
}

function extractVerdicts(value: unknown): string[] {
  if (!isObject(value)) return [];
  return Object.entries(value)
    .filter(([key]) => /^(verdict|result|status|decision|lgtm|approved?)$/i.test(key))
    .map(([key, said]) => (said === true && approval.test(key) ? key : String(said).trim()));
}

function extractProse(values: JsonValue[], text: string): string {
  const prose = values.reduce((rest, { source }) => rest.replace(source, '\n'), text);
  return prose.replace(/```(json)?|\[\/?[A-Z]+\]/g, '');
}

function endsInApproval(lines: string[]): boolean {
  const [last = '', previous = ''] = lines.toReversed();
  // "Once that is fixed:" makes the next line a promise, not a verdict.
  const isConditional = /[:,]$/.test(previous) && previous.replace(verdictLabel, '') !== '';
  return approval.test(last.replace(verdictLabel, '').replace(/[.!]$/, '')) && !isConditional;
}

function stripMarkdown(line: string): string {
  return line.replace(/[#*`]/g, '').trim();
}
