import { posix } from 'node:path';
import type { AgentActions } from '../agents/actions.ts';
import type { Replacement } from '../agents/tools/tool.ts';
import { explainOmission } from '../core/omissions.ts';
import type { RunState } from '../core/state.ts';
import {
  decodeFile,
  EncodingError,
  listLostLines,
  listTrimmedLines,
  restoreFormat,
} from '../core/text-file.ts';
import { type Store, symlinkMode, type TreeEntry } from '../git/store.ts';
import { maxNewFileBytes } from '../git/worktree.ts';
import { type Corrected, type Correction, correctChanges } from '../verify/corrections.ts';

// Damage to files that existed. The file tools refuse it; this catches commands and other backends.

const maxStubLength = 2000;
/** A command that drops this many unseen lines has replaced the file, however long that is. */
const minReplacedLines = 20;
/** A model that loses this many has sent only its own part of the file. */
const minDroppedDefinitions = 8;
const definition =
  /^[ \t]*(?:(?:export|default|async|pub|public) +)*(?:function\*?|def|class|func(?: \([^)]*\))?|fn|(?<=export )const) +(\w+)/gm;
const formatWords =
  /line[- ]end|byte[- ]order|\b(crlf|lf|eol|bom|encod\w+|utf-?(8|16)|latin-?1|dos2unix)\b/i;
const unseenAdvice = 'Read all of it first, or use edit_file.';

/** Repairs the format and mode of the files that `tree` changes, and puts back those that lost text. */
export async function repairRewrites(
  store: Store,
  state: RunState,
  actions: AgentActions,
  tree: string,
): Promise<Corrected> {
  const edits = (await store.listChanges(await store.getTree(state.commit), tree)).flatMap(
    ({ before, after }) => (isFile(before) && isFile(after) ? [before.id, after.id] : []),
  );
  const blobs = await store.readSmallBlobs(edits, 2 * maxNewFileBytes);
  const requirement = await store.readText(state.documents.requirement ?? '');

  async function repair(before: TreeEntry, after: TreeEntry): Promise<Correction | undefined> {
    const { path } = before;
    const [oldBytes, written] = [blobs.get(before.id), blobs.get(after.id)];
    const old = oldBytes && decodeFile(oldBytes);
    if (!old || !written) return undefined;
    const given = decodeFile(written)?.text;
    const isConversion =
      formatWords.test(requirement) &&
      (requirement.includes(posix.basename(path)) || haveSameLines(old.text, given));
    const bytes = isConversion ? written : restoreFormat(old, written);

    const text = decodeFile(bytes)?.text ?? old.text;
    const problem =
      explainOmission(path, old.text, text) ??
      ((await isBlindReplacement(store, state, actions, path, old.text, text))
        ? `was replaced, but you have not seen all of it. ${unseenAdvice}`
        : undefined);
    if (problem) return { entry: before, why: `it ${problem}` };
    // Replacing a file through a temporary one loses its executable bit.
    const isModeLost =
      before.mode === '100755' && !actions.commands.some((command) => /\bchmod\b/.test(command));
    const mode = isModeLost ? before.mode : after.mode;
    const id = bytes.equals(written) ? after.id : await store.writeBlob(bytes);
    if (id === after.id && mode === after.mode) return undefined;
    const why = 'only its encoding or line ends had changed, and a file keeps those.';
    return { entry: { path, mode, id }, why: id === before.id ? why : undefined };
  }

  return correctChanges(store, state.commit, tree, async ({ before, after }) => {
    // `sed -i` puts an edited copy in the place of a link.
    const editsInPlace = actions.commands.some((command) => /\b(sed|perl) +-\S*i/.test(command));
    if (before?.mode === symlinkMode && isFile(after) && editsInPlace)
      return { entry: before, why: 'it is a symbolic link. Edit the file that it points to.' };
    if (!isFile(before) || !isFile(after) || before.id === after.id) return undefined;
    try {
      return await repair(before, after);
    } catch (error) {
      if (error instanceof EncodingError) return { entry: before, why: `it ${error.message}` };
      throw error;
    }
  });
}

/** Says why a file tool may not replace the text `current` with `text`, if it may not. */
export async function explainReplacement(
  store: Store,
  state: RunState,
  actions: AgentActions,
  { path, current, text }: Replacement,
): Promise<string | undefined> {
  const dropped = listDroppedDefinitions(current, text).filter((name) => !actions.hasNamed(name));
  if (dropped.length >= minDroppedDefinitions && (await store.readFile(state.start, path)))
    return `would lose ${dropped.length} definitions, such as ${dropped.slice(0, 3).join(', ')}. Keep them, or remove them with edit_file if that is the task.`;

  const unseen = actions.listUnseenLosses(current, text);
  if (unseen.length === 0) return undefined;
  // What the agent's own commands have put there is its own to replace.
  const [committed] = await store.readBlobs([`${state.commit}:${path}`]);
  const inherited = (committed && decodeFile(committed)?.text) ?? '';
  const isOwn = listLostLines(unseen.join('\n'), inherited).length === unseen.length;
  return isOwn || (await isStub(store, state, path, inherited))
    ? undefined
    : `has lines that you have not seen, and replacing it would lose them. ${unseenAdvice}`;
}

/** The functions and classes of `before` whose names are nowhere in `after`, if that is most of them. */
function listDroppedDefinitions(before: string, after: string): string[] {
  const names = [...new Set([...before.matchAll(definition)].map(([, name = '']) => name))];
  const words = new Set(after.match(/\w+/g));
  const dropped = names.filter((name) => !words.has(name));
  return dropped.length > names.length / 2 ? dropped : [];
}

async function isBlindReplacement(
  store: Store,
  state: RunState,
  actions: AgentActions,
  path: string,
  before: string,
  after: string,
): Promise<boolean> {
  const minLost = Math.min(listTrimmedLines(before).length / 2, minReplacedLines);
  return (
    listLostLines(before, after).length > minLost &&
    actions.hasTyped(before, after) &&
    actions.listUnseenLosses(before, after).length > minLost &&
    !(await isStub(store, state, path, before))
  );
}

/** Whether it is a short file that this run made, and so holds nothing of the user's. */
async function isStub(store: Store, state: RunState, path: string, text: string): Promise<boolean> {
  return text.length <= maxStubLength && (await store.readFile(state.start, path)) === undefined;
}

function haveSameLines(one: string, other = ''): boolean {
  return listTrimmedLines(one).join('\n') === listTrimmedLines(other).join('\n');
}

function isFile(entry: TreeEntry | undefined): entry is TreeEntry {
  return entry !== undefined && entry.mode !== symlinkMode;
}
