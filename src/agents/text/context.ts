import { posix } from 'node:path';
import { mask } from '../../core/secrets.ts';
import { dropLoneSurrogates, formatCodeBlock, joinParagraphs } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { getText } from '../../models/message.ts';
import type { ModelRequest } from '../../models/model.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import type { AgentTask } from '../agent.ts';
import type { AgentFiles } from '../tool-executor.ts';
import { toFilePath } from './code-blocks.ts';

/**
 * Facts about the task that the text protocol needs, since its model has no tools to look them up.
 */
export interface TextContext {
  /** Who the agent is. It is all of the system prompt that a small model gets. */
  role: string;
  /** An earlier try at this work has failed. */
  isRetry: boolean;
  readRequirement(): Promise<string>;
  /** Finds the one source file that the task is about, if that is clear. */
  findSourceFile(): Promise<string | undefined>;
  /** Builds a prompt that replaces the first message when repairs make no progress. */
  composeFreshTask(): Promise<string | undefined>;
  /** Lists the agent's current files. */
  listFiles(): Promise<string[]>;
  isLocked(path: string): boolean;
}

export type TextRequest = ModelRequest & { context: TextContext };

/** The size of a fresh prompt in characters. It fits the smallest supported context window. */
const promptBudget = 8000;
const sourceExtension = /\.(py|[cm]?[jt]sx?|go|rs|java|kt)$/;

/**
 * Makes the context of each task in one execution of a stage. Nothing is read until it is asked
 * for.
 */
export function createTextContexts(): (task: AgentTask<unknown>, files: AgentFiles) => TextContext {
  let passedBeforeLastFix = -1;

  /** Whether this is a repair of the suite, and the previous repair made no more tests pass. */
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

/**
 * Builds a prompt from the requirement, the tests and the original file, leaving out whatever
 * misled earlier attempts.
 */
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

/** Finds the one source file that the design assigns to this task, or else that the task names. */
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
    sourceExtension.test(path) && getFileRole(path, suites) === 'code';
  const designed = (module?.files ?? state.modules.flatMap((each) => each.files)).filter(isSource);
  if (designed.length > 0) return pickOnly(designed);

  const named = pickOnly((await task.listNamedFiles()).filter(isSource));
  // A named file that does not exist may be only an example, but it may also be where the work
  // belongs.
  const requirement = await store.readText(state.documents.requirement ?? '');
  const namesAnother = requirement
    .split(/\.?[^\w./-]+|\.$/)
    .some(
      (word) =>
        toFilePath(word) && isSource(word) && !`/${named}`.endsWith(`/${posix.basename(word)}`),
    );
  return namesAnother ? undefined : named;
}

function pickOnly(paths: string[]): string | undefined {
  return new Set(paths).size === 1 ? paths[0] : undefined;
}
