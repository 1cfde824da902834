// Finds each peer (another coding agent) and points it at a local model server, with telemetry and
// update checks off. A launch function returns `argv` and `env`, and may write settings into
// `home`, the peer's HOME.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { writeFiles } from './repository.js';

const installCommands = {
  aider: 'uv tool install aider-chat',
  mini: 'uv tool install mini-swe-agent',
  pi: 'npm install -g @mariozechner/pi-coding-agent',
  opencode: 'npm install -g opencode-ai',
  takt: 'npm install -g takt opencode-ai',
};

/** The search path for peers: the folder in BENCH_PEERS, then PATH. */
export const peersPath = [
  process.env.BENCH_PEERS && resolve(process.env.BENCH_PEERS),
  process.env.PATH,
]
  .filter(Boolean)
  .join(delimiter);

export function findPeer(name) {
  return peersPath
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** Leaves out the peers that are missing, and says how to get them. */
export function filterInstalled(tools) {
  const missing = tools.filter((name) => name in installCommands && !findPeer(name));
  for (const name of missing)
    console.error(
      `Leaving out ${name}: it is not on PATH or in $BENCH_PEERS. Install it: ${installCommands[name]}`,
    );
  return tools.filter((name) => !missing.includes(name));
}

const offlineLitellm = { LITELLM_LOCAL_MODEL_COST_MAP: 'True', OPENAI_API_KEY: 'none' };

export function launchAider({ url, task, home }, extraArguments) {
  // Without this, it downloads a price list.
  const metadata = {
    'openai/bench': {
      max_input_tokens: 128_000,
      max_output_tokens: 64_000,
      litellm_provider: 'openai',
      mode: 'chat',
    },
  };
  writeFiles(home, { 'metadata.json': JSON.stringify(metadata) });
  return {
    env: offlineLitellm,
    argv: [
      findPeer('aider'),
      '--model',
      'openai/bench',
      '--openai-api-base',
      url,
      '--model-metadata-file',
      join(home, 'metadata.json'),
      '--no-analytics',
      '--no-check-update',
      '--no-show-release-notes',
      '--no-show-model-warnings',
      '--no-detect-urls',
      // Commit messages, chat summaries and coloured output cost time and are not part of the task.
      '--no-auto-commits',
      '--max-chat-history-tokens',
      '100000',
      '--no-pretty',
      '--yes-always',
      '--message',
      task,
      ...extraArguments,
    ],
  };
}

/** `text` selects mini-swe-agent's protocol for models that cannot call tools. */
export function launchMini({ url, task, home, text }) {
  const protocol = text
    ? ['-c', 'mini_textbased.yaml', '--model-class', 'litellm_textbased']
    : ['-c', 'mini.yaml'];
  return {
    env: {
      ...offlineLitellm,
      MSWEA_CONFIGURED: 'true',
      MSWEA_GLOBAL_CONFIG_DIR: home,
      MSWEA_COST_TRACKING: 'ignore_errors',
    },
    argv: [
      findPeer('mini'),
      '-m',
      'openai/bench',
      ...protocol,
      '-c',
      `model.model_kwargs.api_base=${url}`,
      '-y',
      '--exit-immediately',
      '-o',
      join(home, 'trajectory.json'),
      '-t',
      task,
    ],
  };
}

export function launchPi({ url, task, home }) {
  const local = {
    baseUrl: url,
    api: 'openai-completions',
    apiKey: 'none',
    models: [{ id: 'bench', maxTokens: 64_000 }],
  };
  writeFiles(home, { 'models.json': JSON.stringify({ providers: { local } }) });
  return {
    env: { PI_CODING_AGENT_DIR: home, PI_OFFLINE: '1', PI_TELEMETRY: '0' },
    argv: [findPeer('pi'), '--provider', 'local', '--model', 'bench', '-p', task],
  };
}

export function launchOpencode({ url, task, home }) {
  return {
    env: createOpencodeEnvironment(url, home),
    argv: [findPeer('opencode'), 'run', '-m', 'local/bench', task],
  };
}

/**
 * Runs TAKT's default workflow on opencode. `serial` runs its two reviewers one after the other,
 * because in parallel they often stall when replies are very fast.
 */
export function launchTakt({ url, task, home, serial }) {
  if (serial) writeFiles(home, { 'serial.yaml': createSerialWorkflow() });
  const workflow = serial ? join(home, 'serial.yaml') : 'default';
  return {
    env: createOpencodeEnvironment(url, home),
    argv: [
      findPeer('takt'),
      '--pipeline',
      '--skip-git',
      '-w',
      workflow,
      '--provider',
      'opencode',
      '--model',
      'local/bench',
      '--task',
      task,
    ],
  };
}

function createOpencodeEnvironment(url, home) {
  const local = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: url, apiKey: 'none' },
    models: { bench: {} },
  };
  writeFiles(home, {
    'opencode.json': JSON.stringify({
      share: 'disabled',
      enabled_providers: ['local'],
      provider: { local },
    }),
  });
  const off = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'].map((name) => [
    `OPENCODE_DISABLE_${name}`,
    '1',
  ]);
  return {
    ...Object.fromEntries(off),
    OPENCODE_CONFIG: join(home, 'opencode.json'),
    NO_UPDATE_NOTIFIER: '1',
    npm_config_offline: 'true',
  };
}

function createSerialWorkflow() {
  const workflow = parse(
    readFileSync(
      join(realpathSync(findPeer('takt')), '../../builtins/en/workflows/default.yaml'),
      'utf8',
    ),
  );
  const withNextStep = (step, next) => ({
    ...step,
    rules: step.rules.map((rule, index) => ({ ...rule, next: index === 0 ? next : 'fix' })),
  });
  const steps = workflow.steps.flatMap((step) => {
    if (!step.parallel) return step;
    const [first, second] = step.parallel;
    return [
      { ...withNextStep(first, second.name), name: step.name },
      withNextStep(second, 'COMPLETE'),
    ];
  });
  return stringify({ ...workflow, steps });
}
