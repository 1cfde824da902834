import { loadCustomStages } from '../pipeline/project.ts';
import { projectRootOf } from '../pipeline/project-files.ts';
import { type StageInfo, stageInfoOf } from '../pipeline/stage-info.ts';
import { stagesWith } from '../registry/index.ts';
import { columns } from './view/columns.ts';

type Listed = StageInfo & { custom: boolean };

export async function listStages({ json }: { json?: boolean }): Promise<void> {
  const custom = await loadCustomStages(projectRootOf(process.cwd()));
  const customNames = custom.map((stage) => stage.name);
  const stages = stagesWith(custom).map((stage) => ({
    ...stageInfoOf(stage),
    custom: customNames.includes(stage.name),
  }));
  console.log(json ? JSON.stringify(stages, null, 2) : describe(stages));
}

function describe(stages: Listed[]): string {
  const categories = [...new Set(stages.map((stage) => stage.category))];
  const rows = categories.flatMap((category) => {
    const members = stages.filter((stage) => stage.category === category);
    return [[category], ...members.map(rowOf), ['']];
  });
  return `${columns(rows)}\nA file .troupe/stages/NAME.md adds a stage of your own.`;
}

function rowOf({ name, description, verdicts, custom }: Listed): string[] {
  const gives = verdicts.length > 0 ? ` [${verdicts.join(', ')}]` : '';
  return [`  ${name}`, `${custom ? '(yours) ' : ''}${description}${gives}`];
}
