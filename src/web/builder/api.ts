import type { StageInfo } from '../../pipeline/stage-info.ts';

/** The pipeline file as it is on disk. */
export interface DiskFile {
  /**
   * Exactly what the file holds, with its byte-order mark and line ends. Empty if it is missing or
   * unreadable.
   */
  text: string;
  exists: boolean;
  /** Why the file cannot be read at all. */
  fault?: string;
  /** Changes whenever the content does. */
  version: string;
}

/** The reply to `GET /api/project`. */
export interface ProjectView {
  /** The pipeline file's name, for people. */
  file: string;
  disk: DiskFile;
  stages: StageInfo[];
  /** What `validate` finds wrong with the stage files and the settings, a problem each. */
  otherProblems: string[];
  modes: { name: string; text: string }[];
}

/**
 * The body of `PUT /api/pipeline`. `version` is that of the file which the user means to replace.
 */
export interface SaveRequest {
  text: string;
  version: string;
}

/** The reply to a save. With `changed`, nothing was written, and `disk` is the current file. */
export type SaveReply = { status: 'saved' | 'changed'; disk: DiskFile };
