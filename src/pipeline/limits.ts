const kilobyte = 1024;
const megabyte = 1024 * kilobyte;

/** Each is far above what people write, and low enough that a refusal is quick. */
export const limits = {
  /** Bytes in a pipeline, settings or stage file. Its aliases may stand for as many again. */
  fileBytes: 256 * kilobyte,
  requirementBytes: 2 * megabyte,
  stageFiles: 200,
  stageFolderBytes: 4 * megabyte,
  /** Bytes of stage files that one run uses. They travel in the workflow's input. */
  promptBytes: 512 * kilobyte,
  stages: 2_000,
  loopNesting: 10,
  loopMax: 100,
  /** Values and punctuation in a YAML file. Parsing time goes by these, not by bytes. */
  yamlTokens: 50_000,
  aliases: 1_000,
  keysInGroup: 500,
  /** With every loop going to its `max`. A Temporal history cannot hold many more. */
  stageRuns: 10_000,
};

export function formatBytes(bytes: number): string {
  return bytes >= megabyte ? `${bytes / megabyte} MB` : `${bytes / kilobyte} KB`;
}
