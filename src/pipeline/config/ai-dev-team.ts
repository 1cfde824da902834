// Support for ai-dev-team's settings files: its keys are translated, and those that troupe does not
// use are listed in one warning.
import { findName } from '../names.ts';
import { isMapping } from '../yaml-source.ts';

type Mapping = Record<string, unknown>;

/** ai-dev-team's agents, and the troupe stages that match each. */
const agents: Record<string, string[]> = {
  product_manager: ['pm'],
  engineer: ['junior_engineer', 'senior_engineer'],
  code_reviewer: ['reviewer'],
  tier_reviewer: ['tier_review'],
  deployment_tester: ['deploy_tester'],
};

const stageOfTeamModel = {
  senior_model: 'senior_engineer',
  junior_model: 'junior_engineer',
  tier_reviewer_model: 'tier_review',
};

/** The keys of ai-dev-team that troupe does not use. */
export const unusedKeys = new Set(
  `repo_context skills mcp framework_docs
  llm.ollama_url llm.ollama_api_key llm.ollama_think llm.ollama_preserve_thinking llm.ollama_stream
  llm.opencode_stream llm.pools llm.overrides.memory_bank_updater github.branch_prefix
  team.agents team.num_senior_engineers team.num_junior_engineers team.junior_quality_gate team.junior_test_retries
  team.tier_override_rules team.senior_engineer_use_mcp team.junior_engineer_use_mcp
  pipeline.workspace_dir pipeline.max_retries pipeline.max_revisions pipeline.max_prd_revisions pipeline.max_design_revisions
  pipeline.progress_tracker pipeline.stop_on_prd_issues pipeline.stop_on_design_issues pipeline.retry_delay
  pipeline.max_api_retries pipeline.inter_call_delay pipeline.max_deploy_retries pipeline.chaining`.split(
    /\s+/,
  ),
);

const translatedTeamKeys = ['num_engineers', ...Object.keys(stageOfTeamModel)];

/** Lists the keys of ai-dev-team in a section that troupe reads under another name. */
export function listTranslatedKeys(section: string): string[] {
  return section === 'team' ? translatedTeamKeys : [];
}

/** Lists the stages that match an ai-dev-team agent. Empty for any other name. */
export function listAgentStages(typed: string): string[] {
  const agent = findName(typed, Object.keys(agents));
  return (agent && agents[agent]) || [];
}

/** Renames ai-dev-team's settings to troupe's. If a file has both, troupe's name wins. */
export function translate(file: Mapping): { data: Mapping; unused: string[] } {
  const unused: string[] = [];
  const data = { ...file };
  const llm = isMapping(file.llm) ? { ...file.llm } : {};

  /** Reads a model's name. ai-dev-team also allows a mapping with the name under `model`. */
  function readModelName(value: unknown, path: string): unknown {
    if (!isMapping(value) || typeof value.model !== 'string') return value;
    unused.push(
      ...Object.keys(value)
        .filter((key) => key !== 'model')
        .map((key) => `${path}.${key}`),
    );
    return value.model;
  }

  if (Array.isArray(llm.fallbacks))
    llm.fallbacks = llm.fallbacks.map((model) => readModelName(model, 'llm.fallbacks'));
  if (isMapping(llm.overrides)) {
    const entries = Object.entries(llm.overrides).map(([name, model]) => [
      name,
      readModelName(model, `llm.overrides.${name}`),
    ]);
    llm.overrides = Object.fromEntries(entries);
  }

  if (isMapping(file.team)) {
    const team = file.team;
    const kept = Object.entries(team).filter(([key]) => !translatedTeamKeys.includes(key));
    data.team = { engineers: team.num_engineers ?? null, ...Object.fromEntries(kept) };
    for (const [key, stage] of Object.entries(stageOfTeamModel)) {
      const overrides = llm.overrides ?? {};
      if (team[key] && isMapping(overrides)) llm.overrides = { [stage]: team[key], ...overrides };
    }
  }
  // ai-dev-team's servers are a list, where troupe's have names.
  if (isMapping(file.mcp) && Array.isArray(file.mcp.servers)) {
    delete data.mcp;
    unused.push('mcp');
  }
  // In ai-dev-team, an empty name means no repository.
  if (isMapping(file.github) && file.github.repo === '')
    data.github = { ...file.github, repo: null };
  if (isMapping(file.llm ?? {})) data.llm = llm;
  return { data, unused };
}
