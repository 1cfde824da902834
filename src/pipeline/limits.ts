const KB = 1024;
const MB = 1024 * KB;

/** Each is far above what people write, and low enough that a refusal is quick. */
export const limits = {
  /** Bytes in a pipeline, settings or stage file. */
  fileBytes: 256 * KB,
  requirementBytes: 2 * MB,
  stageFiles: 200,
  /** Bytes of stage files that one run uses. They travel in the workflow's input. */
  promptBytes: 512 * KB,
  stages: 2_000,
  loopNesting: 10,
  loopMax: 100,
  aliases: 1_000,
  keysInGroup: 500,
  /** With every loop going to its `max`. A Temporal history cannot hold many more. */
  stageRuns: 10_000,
};

export function formatBytes(bytes: number): string {
  return bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`;
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
