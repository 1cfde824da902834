import type { Artifact } from '../../core/state.ts';
import type { StageContext, StageOutput, Task } from '../../engine/stage.ts';

/** The usual course of a stage that writes one document, or revises the one it wrote. */
export async function writeDocument(
  context: StageContext,
  artifact: Artifact,
  task: Task,
): Promise<StageOutput> {
  const { document } = await context.runReadOnlyAgent('document', { ...task, revises: artifact });
  return keepDocument(context, artifact, document);
}

export async function keepDocument(
  context: StageContext,
  artifact: Artifact,
  text: string,
): Promise<StageOutput> {
  const verb = artifact in context.state.documents ? 'revised' : 'wrote';
  context.update({
    documents: { ...context.state.documents, [artifact]: await context.save(text) },
  });
  return { note: `${verb} the ${artifact === 'prd' ? 'PRD' : artifact.replaceAll(/[-_]/g, ' ')}` };
}
