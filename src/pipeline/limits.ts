const kilobyte = 1024;
const megabyte = 1024 * kilobyte;

/** Limits on input. Each is far above normal use, and low enough to reject a file quickly. */
export const limits = {
  /** For a pipeline, settings or stage file. Its aliases may expand to as many bytes again. */
  maxFileBytes: 256 * kilobyte,
  maxRequirementBytes: 2 * megabyte,
  maxStageFiles: 200,
  maxStageFolderBytes: 4 * megabyte,
  /** For the stage files that one run uses, which are sent in the workflow's input. */
  maxPromptBytes: 512 * kilobyte,
  maxStages: 2_000,
  maxNesting: 10,
  maxLoopIterations: 100,
  /** Values and punctuation marks in a YAML file. Parsing time depends on these, not on bytes. */
  maxYamlTokens: 50_000,
  maxAliases: 1_000,
  maxKeysInGroup: 500,
  /** Stage runs if every loop reaches its `max`. A Temporal history cannot hold many more. */
  maxStageRuns: 10_000,
};

export function formatBytes(bytes: number): string {
  return bytes >= megabyte ? `${bytes / megabyte} MB` : `${bytes / kilobyte} KB`;
}
