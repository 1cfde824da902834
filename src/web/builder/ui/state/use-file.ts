import { useEffect, useState } from 'react';
import { getErrorMessage } from '../../../../core/errors.ts';
import type { DiskFile, ProjectView } from '../../api.ts';
import { readRoot } from '../../editing/blocks.ts';
import { fetchProject, savePipeline } from './client.ts';
import type { History } from './use-history.ts';
import type { Notices } from './use-notices.ts';

/** A save that waits for the user's word, because it would replace `disk`. */
export interface Question {
  reason: 'changed' | 'broken';
  disk: DiskFile;
}

export interface FileState {
  project: ProjectView;
  unsaved: boolean;
  question?: Question;
  load(): void;
  save(): void;
  overwrite(disk: DiskFile): void;
  cancel(): void;
}

export function useFile(initial: ProjectView, history: History, notices: Notices): FileState {
  const [project, setProject] = useState(initial);
  const [question, setQuestion] = useState<Question>();
  const { file, disk } = project;
  const unsaved = history.text !== disk.text;

  useEffect(() => {
    if (!unsaved) return undefined;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [unsaved]);

  async function load(): Promise<void> {
    const fresh = await fetchProject();
    setProject(fresh);
    if (!fresh.disk.exists)
      return notices.fail(`There is no ${file} to load yet. Save creates it.`);
    history.push(fresh.disk.text);
    notices.succeed(`Loaded ${file}.${unsaved ? ' Undo brings back your unsaved edits.' : ''}`);
  }

  async function write({ version }: DiskFile): Promise<void> {
    const reply = await savePipeline({ text: history.text, version });
    if (reply.status === 'changed') return setQuestion({ reason: 'changed', disk: reply.disk });
    setProject((old) => ({ ...old, disk: reply.disk }));
    notices.succeed(`Saved ${file}.`);
  }

  function attempt(work: Promise<void>, failure: string): void {
    setQuestion(undefined);
    work.catch((error: unknown) => notices.fail(`${failure} ${getErrorMessage(error)}`));
  }

  const overwrite = (old: DiskFile): void => attempt(write(old), 'Not saved.');
  return {
    project,
    unsaved,
    question,
    load: () => attempt(load(), 'Not loaded.'),
    save: () =>
      disk.fault || !readRoot(disk.text)
        ? setQuestion({ reason: 'broken', disk })
        : overwrite(disk),
    overwrite,
    cancel: () => setQuestion(undefined),
  };
}
