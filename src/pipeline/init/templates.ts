import { type ModeName, projectSchema } from '../../core/settings.ts';
import { builtInStages } from '../../registry/index.ts';
import { readMode } from '../modes.ts';
import type { Survey } from './survey.ts';

const commentColumn = 30;

/** The mode's own file, with each stage's job beside it. */
export async function pipelineTemplate(mode: ModeName): Promise<string> {
  const explained = (await readMode(mode)).replace(/^ *- (\w+)$/gm, (line, name: string) => {
    const stage = builtInStages.find((candidate) => candidate.name === name);
    return `${line.padEnd(commentColumn)}# ${stage?.description}`;
  });
  return `# The stages that troupe runs, in order, starting from its ${mode} mode. \`run --mode NAME\` sets this file aside.
# \`troupe stages\` lists them all, \`troupe validate\` checks this file, and \`troupe builder\` edits it in a browser.
# A loop runs again until it gets its verdict, at most \`max\` times; the author revises between rounds.
#
${explained}`;
}

/** Defaults stay commented out, so that they do not hide what the user's own file sets. */
export function settingsTemplate({ checks, likelyChecks, githubRepo }: Survey): string {
  const { pipeline, team, tests, budget, github } = projectSchema.parse({});
  const examples = checks.length + likelyChecks.length > 0 ? likelyChecks : ['make lint'];
  const checkLines = [
    ...checks.map((check) => `  - ${check}`),
    ...examples.map((check) => `  # - ${check}`),
  ];
  return `# troupe's settings for this repository. Remove a '#' to change a value.
# What is only for you goes in config.local.yaml. Keys and addresses go in the environment or $TROUPE_HOME/config.yaml.

llm:
  # model: anthropic/claude-sonnet-5-6                  # provider/model; by default the first key found decides
  # overrides: { junior_engineer: ollama/qwen3-coder }  # another model for a stage
  # fallbacks: [openai/gpt-6.2-sol]                     # tried in order when the model fails

pipeline:
  # max_test_retries: ${pipeline.max_test_retries}                                 # repairs that test_fix may try
  # stop_on_review_issues: ${pipeline.stop_on_review_issues}                        # true stops the run at a finding left open
  # stages: { deploy_tester: skip }                     # turns a stage off

team:
  # engineers: ${team.engineers}                                        # how many work side by side

tests:
  # timeout: ${tests.timeout}                                        # seconds for one run of the suite

# Commands that must pass too for a run to be green.
checks:
${checkLines.join('\n')}

# The run pauses when it has spent either.
budget:
  # usd: ${budget.usd}
  # tokens: ${budget.tokens}

github:
  ${githubRepo ? `repo: ${githubRepo}` : '# repo: owner/name'}
  # label: ${github.label}                                       # the label that asks the watcher for a run
`;
}
