import { findName } from '../names.ts';
import { stagesOfAgent } from './ai-dev-team.ts';

export interface StageTable<Value> {
  table: Record<string, Value>;
  /** The keys that name no stage. */
  unknown: string[];
  /** The keys that name the same stage as an earlier key, in another spelling. */
  repeated: string[];
}

/** Turns the keys of a table, which are stage names as people type them, into the registry's names. */
export function withStageKeys<Value>(
  table: Record<string, Value>,
  stageNames: string[],
): StageTable<Value> {
  const byAgent = new Map<string, Value>();
  const byName = new Map<string, Value>();
  const unknown: string[] = [];
  const repeated: string[] = [];
  for (const [key, value] of Object.entries(table)) {
    const name = findName(key, stageNames);
    if (name) {
      if (byName.has(name)) repeated.push(key);
      byName.set(name, value);
      continue;
    }
    const agentsStages = stagesOfAgent(key);
    if (agentsStages.length === 0) unknown.push(key);
    for (const stage of agentsStages) byAgent.set(stage, value);
  }
  return { table: Object.fromEntries([...byAgent, ...byName]), unknown, repeated };
}
