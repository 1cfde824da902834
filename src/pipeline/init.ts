import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getErrorMessage, UserError } from '../core/errors.ts';
import { type ModeName, modeNames } from '../core/plan.ts';
import { projectSchema } from '../core/settings.ts';
import { runUserGit } from '../git/git.ts';
import { builtInStages } from '../registry/index.ts';
import {
  mergeLayers,
  readProjectSettings,
  readUserSettings,
  toFlagsLayer,
} from './config/layers.ts';
import { detectOwnership } from './config/ownership.ts';
import { findProjectFiles, findProjectRoot, readMode, readText } from './files.ts';
import { findName } from './names.ts';
import { createDiagnostics } from './problem.ts';
import { isMapping } from './yaml-source.ts';

export interface Initialised {
  mode: ModeName;
  pipeline: InitialisedFile;
  settings: InitialisedFile;
}

interface InitialisedFile {
  path: string;
  written: boolean;
}

const stageNames = builtInStages.map((stage) => stage.name);

/** Writes a pipeline and settings that suit the repository. It never overwrites a file. */
export async function initProject(cwd: string, chosenMode?: string): Promise<Initialised> {
  const root = findProjectRoot(cwd);
  const facts = await inspectRepository(root);
  const mode = await resolveMode(root, chosenMode);
  const pipeline = await writeIfAbsent(
    root,
    'pipeline',
    await renderPipelineFile(mode),
    mentionsStage,
  );
  const settings = await writeIfAbsent(
    root,
    'config',
    renderSettingsFile(facts),
    (text) => detectOwnership(text).isTroupes,
  );
  return { mode, pipeline, settings };
}

/**
 * Finds the mode in effect. The new pipeline file replaces `pipeline.mode`, so it starts from that
 * mode and runs keep their stages.
 */
async function resolveMode(root: string, chosenMode?: string): Promise<ModeName> {
  const ignored = createDiagnostics();
  const { layers } = await readProjectSettings(root, stageNames, ignored);
  const flags = toFlagsLayer({ mode: chosenMode }, stageNames);
  const { pipeline } = [await readUserSettings(ignored), ...layers, flags].reduce(mergeLayers);
  return (
    modeNames.find((name) => isMapping(pipeline) && pipeline.mode === name) ??
    projectSchema.parse({}).pipeline.mode
  );
}

/** Whether a pipeline.yaml is troupe's and not a CI system's, which may also have `approval`. */
function mentionsStage(text: string): boolean {
  return (
    /\bstages\b/.test(text) &&
    text.split(/[^\w-]+/).some((word) => word !== 'approval' && findName(word, stageNames))
  );
}

/**
 * Writes `name`.yaml unless troupe has one. It goes under .troupe/ if the root has another
 * program's file of that name.
 */
async function writeIfAbsent(
  root: string,
  name: string,
  content: string,
  isOwn: (text: string) => boolean,
): Promise<InitialisedFile> {
  const existing = findProjectFiles(root, name);
  for (const path of existing) {
    if (dirname(path) !== root || isOwn((await readText(path)).text))
      return { path, written: false };
  }
  const path = join(root, existing.length > 0 ? '.troupe' : '', `${name}.yaml`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: 'wx' });
  } catch (error) {
    throw new UserError(
      `Cannot write ${path}: ${getErrorMessage(error)}\nRun \`troupe init\` in a project that you may write to.`,
    );
  }
  return { path, written: true };
}

/** What `init` learns of a repository. */
export interface RepositoryFacts {
  githubRepo?: string;
}

async function inspectRepository(root: string): Promise<RepositoryFacts> {
  // Outside a repository, or without git, there is no origin.
  const origin = await runUserGit(root, ['config', '--get', 'remote.origin.url']).catch(() => '');
  return {
    githubRepo: /github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(origin)?.[1],
  };
}

const commentColumn = 30;

/** Renders the mode's file, with each stage's description as a comment. */
async function renderPipelineFile(mode: ModeName): Promise<string> {
  const explained = (await readMode(mode)).replace(/^ *- (\w+)$/gm, (line, name: string) => {
    const stage = builtInStages.find((candidate) => candidate.name === name);
    return `${line.padEnd(commentColumn - 1)} # ${stage?.description}`;
  });
  return `# The stages that troupe runs, in order, starting from its ${mode} mode. \`run --mode NAME\` ignores this file.
# \`troupe stages\` lists them all, \`troupe validate\` checks this file, and \`troupe builder\` edits it in a browser.
# A loop runs again until it gets its verdict, at most \`max\` times; the author revises between rounds.
#
${explained}`;
}

/** Renders config.yaml. Defaults are commented out, so they do not override the user's own file. */
function renderSettingsFile({ githubRepo }: RepositoryFacts): string {
  const { pipeline, team, tests, budget, github } = projectSchema.parse({});
  return `# troupe's settings for this repository. Remove a '#' to change a value.
# What is only for you goes in config.local.yaml. Keys and addresses go in the environment or $TROUPE_HOME/config.yaml.

llm:
  # model: anthropic/claude-sonnet-5-6                  # provider/model; by default the first key found decides
  # overrides: { junior_engineer: ollama/qwen3-coder }  # another model for a stage
  # fallbacks: [openai/gpt-6.2-sol]                     # tried in order when the model fails

pipeline:
  # max_test_retries: ${pipeline.max_test_retries}                                 # fixes that test_fix may try
  # stop_on_review_issues: ${pipeline.stop_on_review_issues}                        # true stops the run at a finding left open
  # stages: { deploy_tester: skip }                     # turns a stage off

team:
  # engineers: ${team.engineers}                                        # how many work in parallel

tests:
  # timeout: ${tests.timeout}                                        # seconds for one run of the suite

# The repository's linter, formatter and type checker are found by themselves. A list replaces them, and [] turns them off.
checks:
  # - make lint

# The run pauses when it has spent either.
budget:
  # usd: ${budget.usd}

github:
  ${githubRepo ? `repo: ${githubRepo}` : '# repo: owner/name'}
  # label: ${github.label}                                       # the label that asks the watcher for a run
`;
}
