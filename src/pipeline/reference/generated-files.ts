import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withReferenceTables } from './doc-tables.ts';
import { jsonSchemas } from './json-schemas.ts';

const pages = ['docs/pipelines.md', 'docs/stages.md', 'docs/settings.md'];

/** What each file that derives from the code should hold, by its path in the checkout. */
export function generatedFiles(checkout: string): Record<string, string> {
  return Object.fromEntries([
    ...Object.entries(jsonSchemas()).map(([name, schema]) => [
      `schemas/${name}`,
      `${JSON.stringify(schema, null, 2)}\n`,
    ]),
    ...pages.map((page) => [page, withReferenceTables(readFileSync(join(checkout, page), 'utf8'))]),
  ]);
}
