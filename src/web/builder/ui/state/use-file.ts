import { useEffect, useState } from 'react';
import { getErrorMessage } from '../../../../core/errors.ts';
import { readReply, send } from '../../../ui/request.ts';
import type { DiskFile, ProjectView, SaveReply, SaveRequest } from '../../api.ts';
import { readRoot } from '../../editing/blocks.ts';
import type { History } from './use-history.ts';
import type { Notices } from './use-notices.ts';

/** A save that needs the user's confirmation, because it would replace `disk`. */
export interface SaveConflict {
  reason: 'changed' | 'broken';
  disk: DiskFile;
}

export interface FileState {
  project: ProjectView;
  unsaved: boolean;
  conflict?: SaveConflict;
  load(): void;
  save(): void;
  /** Saves over this version of the file. */
  overwrite(version: string): void;
  cancel(): void;
}

const refreshMilliseconds = 1000;

export function useFile(initial: ProjectView, history: History, notices: Notices): FileState {
  const [project, setProject] = useState(initial);
  const [conflict, setConflict] = useState<SaveConflict>();
  const { file, disk } = project;
  const unsaved = history.text !== disk.text;

  useEffect(() => {
    if (!unsaved) return undefined;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [unsaved]);

  // Stage files and settings follow the disk. The pipeline does so only if another file has taken its place.
  useEffect(() => {
    async function refresh(): Promise<void> {
      const fresh = await fetchProject();
      if (fresh.file !== file) {
        setProject(fresh);
        if (!unsaved) history.load(fresh.disk);
        return notices.fail(
          `${fresh.file} is now the pipeline in effect, so the builder edits that.`,
        );
      }
      const { stages, otherProblems } = fresh;
      const isSame =
        JSON.stringify([stages, otherProblems]) ===
        JSON.stringify([project.stages, project.otherProblems]);
      if (!isSame) setProject((old) => ({ ...old, stages, otherProblems }));
    }
    const timer = setInterval(
      () => document.hidden || refresh().catch(() => undefined),
      refreshMilliseconds,
    );
    return () => clearInterval(timer);
  }, [project, unsaved]);

  async function load(): Promise<void> {
    const fresh = await fetchProject();
    setProject(fresh);
    if (!fresh.disk.exists)
      return notices.fail(`There is no ${file} to load yet. Save creates it.`);
    history.load(fresh.disk);
    notices.succeed(`Loaded ${file}.${unsaved ? ' Undo brings back your unsaved edits.' : ''}`);
  }

  async function write(version: string): Promise<void> {
    const reply = await savePipeline({ text: history.text, version });
    if (reply.status === 'changed') return setConflict({ reason: 'changed', disk: reply.disk });
    history.markSaved(history.version, reply.disk.version);
    setProject((old) => ({ ...old, disk: reply.disk }));
    notices.succeed(`Saved ${file}.`);
  }

  function attempt(work: Promise<void>, failure: string): void {
    setConflict(undefined);
    work.catch((error: unknown) => notices.fail(`${failure} ${getErrorMessage(error)}`));
  }

  const overwrite = (version: string): void => attempt(write(version), 'Not saved.');
  return {
    project,
    unsaved,
    conflict,
    load: () => attempt(load(), 'Not loaded.'),
    save: () =>
      disk.fault || !readRoot(disk.text)
        ? setConflict({ reason: 'broken', disk })
        : overwrite(history.version),
    overwrite,
    cancel: () => setConflict(undefined),
  };
}

const stopped = 'The builder has stopped. Copy the YAML if you need it, and start it again.';

export async function fetchProject(): Promise<ProjectView> {
  return readReply(await send('/api/project', {}, stopped));
}

async function savePipeline(request: SaveRequest): Promise<SaveReply> {
  const init = { method: 'PUT', body: JSON.stringify(request) };
  return readReply(await send('/api/pipeline', init, stopped));
}
