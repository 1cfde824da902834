import { findOnPath } from '../../environment/programs.ts';
import { findChromium } from '../../environment/sandbox/host.ts';
import type { Store } from '../../git/store.ts';
import type { PromptInput } from './compose.ts';
import { findMentions } from './relevance.ts';

const maxCharacters = 6000;
const maxNamed = 40;

/** Every file if they fit. Else the folders, as deep as fits, and the files that this work touches. */
export async function describeRepository(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<string> {
  const { state } = input;
  const files = await store.listFiles(state.commit);
  if (files.length === 0)
    return `None: this is a new repository. Installed here: ${await listToolchains()}. Any package of the usual registries installs; one with native code is compiled, which can take minutes.\n${describeWebSetting()}`;
  const space = Math.min(maxCharacters, budget / 8);
  const outline = outlineFiles(files, space);
  if (outline.length === files.length) return outline.join('\n');

  const mentioned = await findMentions(store, input);
  const changed = new Set(
    (await store.listChanges(state.base, state.commit)).map((change) => change.path),
  );
  const named = files.filter((path) => changed.has(path) || mentioned(path)).slice(0, maxNamed);
  return [...new Set([...outline, ...named])].join('\n');
}

async function listToolchains(): Promise<string> {
  const programs = ['python3', 'go', 'cargo', 'mvn'];
  const paths = await Promise.all(programs.map((program) => findOnPath(program)));
  return [`Node ${process.versions.node}`, ...programs.filter((_, index) => paths[index])].join(
    ', ',
  );
}

/** What those who design a new product with pages would otherwise learn by failing. */
function describeWebSetting(): string {
  const chromium = findChromium();
  const browser = chromium
    ? `Chromium is at ${chromium}, and \`playwright install\` cannot download another. Write browser tests with @playwright/test, as part of \`npm test\`; in its config, build and start the product with \`webServer\` on a port and data of its own, and set \`launchOptions.executablePath\` to that path if the file exists.`
    : 'There is no browser here, so no test can use one.';
  return `If the product has web pages: one command, such as \`npm start\`, must build and serve it from a fresh clone, on a fixed default port. The engine opens its pages, and an error in the console fails the run. Nothing loads from a CDN. ${browser}`;
}

function outlineFiles(files: string[], space: number): string[] {
  const fits = (lines: string[]): boolean =>
    lines.reduce((length, line) => length + line.length + 1, 0) <= space;
  if (fits(files)) return files;

  let outline = listAtDepth(files, 1);
  for (let depth = 2; ; depth++) {
    const deeper = listAtDepth(files, depth);
    if (!fits(deeper)) break;
    outline = deeper;
  }
  if (fits(outline)) return outline;
  let left = space;
  const shown = outline.filter((line) => (left -= line.length + 1) > 0);
  return [...shown, `… and ${outline.length - shown.length} more`];
}

/** Files down to this depth, and each folder there with the count of what it holds. */
function listAtDepth(files: string[], depth: number): string[] {
  const counts = new Map<string, number>();
  for (const file of files) {
    const parts = file.split('/', depth + 1);
    const name = parts.length > depth ? `${parts.slice(0, depth).join('/')}/` : file;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) =>
    name.endsWith('/') ? `${name} (${count} files)` : name,
  );
}
