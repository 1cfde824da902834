import { findName } from '../names.ts';
import { stagesOfAgent } from './ai-dev-team.ts';

/** Turns the keys of a table, which are stage names as people type them, into the registry's names. */
export function withStageKeys<Value>(
  table: Record<string, Value>,
  stageNames: string[],
): { table: Record<string, Value>; unknown: string[] } {
  const byAgent: [string, Value][] = [];
  const byName: [string, Value][] = [];
  const unknown: string[] = [];
  for (const [key, value] of Object.entries(table)) {
    const name = findName(key, stageNames);
    const agentStages = stagesOfAgent.get(key);
    if (name) byName.push([name, value]);
    else if (agentStages) byAgent.push(...agentStages.map((stage): [string, Value] => [stage, value]));
    else unknown.push(key);
  }
  return { table: Object.fromEntries([...byAgent, ...byName]), unknown };
}
