import { posix } from 'node:path';
import { mask } from '../../core/secrets.ts';
import { dropLoneSurrogates, formatCodeBlock, joinParagraphs } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { getText } from '../../models/message.ts';
import type { ModelRequest } from '../../models/model.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import type { AgentTask } from '../agent.ts';
import type { AgentFiles } from '../tool-executor.ts';
import { filePath } from './paths.ts';

/** What the text protocol must know of the work, since its model cannot look for itself. */
export interface TextContext {
  /** Who the agent is. It is all of the system prompt that a small model gets. */
  role: string;
  /** An earlier try at this work has failed. */
  isRetry: boolean;
  readRequirement(): Promise<string>;
  /** The one source file that the work is about, if that is plain. */
  findSourceFile(): Promise<string | undefined>;
  /** The task to give in place of the first message, where repairs have led nowhere. */
  composeFreshTask(): Promise<string | undefined>;
  /** The agent's files as they stand. */
  listFiles(): Promise<string[]>;
  isLocked(path: string): boolean;
}

export type TextRequest = ModelRequest & { context: TextContext };

/** In characters. It is what the smallest window has room for. */
const promptBudget = 8000;
const sourceFile = /\.(py|[cm]?[jt]sx?|go|rs|java|kt)$/;

/** Makes the context of each task in one execution of a stage. Nothing is read until it is asked for. */
export function createTextContexts(): (task: AgentTask<unknown>, files: AgentFiles) => TextContext {
  let passedBeforeLastFix = -1;

  /** True of a repair of the suite that follows one after which no more tests passed. */
  function isStuck({ intent, state }: AgentTask<unknown>): boolean {
    if (intent !== 'fix') return false;
    const [before, passed] = [passedBeforeLastFix, state.counts?.passed ?? 0];
    passedBeforeLastFix = passed;
    return state.repairs.at(-1)?.check === 'suite' && passed <= before;
  }

  return (task, files) => {
    const { store } = files;
    const startsOver = isStuck(task);
    let finding: Promise<string | undefined> | undefined;
    const findOnce = (): Promise<string | undefined> => (finding ??= findSourceFile(store, task));
    return {
      role: mask(task.role),
      isRetry: task.intent === 'fix',
      readRequirement: () => store.readText(task.state.documents.requirement ?? ''),
      findSourceFile: findOnce,
      composeFreshTask: async () =>
        startsOver ? composeFreshTask(store, task, await findOnce()) : undefined,
      listFiles: () => files.listFiles(),
      isLocked: (path) => files.isLocked(path),
    };
  };
}

/** The requirement, the tests, and the one file as it was before the run: nothing that misled earlier tries. */
async function composeFreshTask(
  store: Store,
  task: AgentTask<unknown>,
  path: string | undefined,
): Promise<string | undefined> {
  if (!path) return undefined;
  const original = await store.readFile(task.state.start, path);
  if (original && original.length > promptBudget) return undefined;

  const assignment = joinParagraphs(
    'Implement the requirement in full.',
    original && `## ${path}\n${formatCodeBlock(original)}`,
  );
  const prompt = await task.composePrompt(promptBudget, { reads: ['tests'], assignment });
  return dropLoneSurrogates(mask(getText(prompt)));
}

/** The one source file that the design gives to this work, or else that the task names. */
export async function findSourceFile(
  store: Store,
  task: AgentTask<unknown>,
): Promise<string | undefined> {
  const { intent, revises, state, module } = task;
  if (!intent) return undefined;
  const { suites } = state.tests;
  // Where there are tests, new ones should follow those and not the source file's name.
  const isTest = (path: string): boolean => getFileRole(path, suites) === 'test';
  if (revises === 'tests' && (await store.listFiles(state.commit)).some(isTest)) return undefined;

  const isSource = (path: string): boolean =>
    sourceFile.test(path) && getFileRole(path, suites) === 'code';
  const designed = (module?.files ?? state.modules.flatMap((each) => each.files)).filter(isSource);
  if (designed.length > 0) return pickOnly(designed);

  const named = pickOnly((await task.listNamedFiles()).filter(isSource));
  // A name that is no file yet may be only an example, but it may as well be where the work belongs.
  const requirement = await store.readText(state.documents.requirement ?? '');
  const namesAnother = requirement
    .split(/\.?[^\w./-]+|\.$/)
    .some(
      (word) =>
        filePath(word) && isSource(word) && !`/${named}`.endsWith(`/${posix.basename(word)}`),
    );
  return namesAnother ? undefined : named;
}

function pickOnly(paths: string[]): string | undefined {
  return new Set(paths).size === 1 ? paths[0] : undefined;
}
