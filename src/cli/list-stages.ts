import { findProjectRoot } from '../pipeline/files.ts';
import { loadCustomStages } from '../pipeline/project.ts';
import { type StageInfo, toStageInfo } from '../pipeline/stage-info.ts';
import { listAllStages } from '../registry/index.ts';
import { formatColumns } from './view/terminal.ts';

type ListedStage = StageInfo & { custom: boolean };

export async function listStages({ json }: { json?: boolean }): Promise<void> {
  const custom = await loadCustomStages(findProjectRoot(process.cwd()));
  const customNames = custom.map((stage) => stage.name);
  const stages = listAllStages(custom).map((stage) => ({
    ...toStageInfo(stage),
    custom: customNames.includes(stage.name),
  }));
  console.log(json ? JSON.stringify(stages.map(toJson), null, 2) : describe(stages));
}

/** Returns a stage with the field names of `stages --json`. */
function toJson({ inputs, outputs, checks, ...stage }: ListedStage): object {
  return { ...stage, needs: inputs, gives: outputs, judges: checks };
}

function describe(stages: ListedStage[]): string {
  const categories = [...new Set(stages.map((stage) => stage.category))];
  const rows = categories.flatMap((category) => {
    const members = stages.filter((stage) => stage.category === category);
    return [[category], ...members.map(toRow), ['']];
  });
  return `${formatColumns(rows)}\nA file .troupe/stages/NAME.md adds a stage of your own.`;
}

function toRow({ name, description, verdicts, custom }: ListedStage): string[] {
  const suffix = verdicts.length > 0 ? ` [${verdicts.join(', ')}]` : '';
  return [`  ${name}`, `${custom ? '(yours) ' : ''}${description}${suffix}`];
}
