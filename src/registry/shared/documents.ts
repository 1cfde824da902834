import type { Artifact } from '../../core/state.ts';
import type { StageContext, StageOutput, Task } from '../../engine/stage.ts';

export const moduleRules = `- Use as few as the work needs, often one. Split only where the parts are large enough to be worth an engineer each.
- Each source file belongs to exactly one module; give the manifest and any README to the module with the entry point. Tests and the runner's settings are QA's and are not listed.
- \`depends_on\` makes a module wait, so list only those whose finished code it cannot be written without. Calling an interface that you have specified is no reason to wait.
- \`tier\` is "junior" for routine, well-specified work, and "senior" for subtle algorithms, concurrency, security or changes deep in existing code.`;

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
