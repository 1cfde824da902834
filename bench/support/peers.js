// How each peer is found and pointed at a local model server, with its telemetry and update checks off.
// A launch gives `argv` and `env`, and may write settings into `home`, which is the peer's HOME.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { writeFiles } from './repository.js';

const installs = {
  aider: 'uv tool install aider-chat',
  mini: 'uv tool install mini-swe-agent',
  pi: 'npm install -g @mariozechner/pi-coding-agent',
  opencode: 'npm install -g opencode-ai',
  takt: 'npm install -g takt opencode-ai',
};

/** PATH, after the folder that BENCH_PEERS names. */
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
export function installed(tools) {
  const missing = tools.filter((name) => name in installs && !findPeer(name));
  for (const name of missing)
    console.error(
      `Leaving out ${name}: it is not on PATH or in $BENCH_PEERS. Install it: ${installs[name]}`,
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
      // A commit message, a summary of the chat and coloured output are no part of the work, and each costs it time.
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

/** `text` is its own protocol for models that cannot call tools. */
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
    env: opencodeEnvironment(url, home),
    argv: [findPeer('opencode'), 'run', '-m', 'local/bench', task],
  };
}

/** TAKT's default workflow, on opencode. With very quick replies its two parallel reviewers often stall, hence `serial`. */
export function launchTakt({ url, task, home, serial }) {
  if (serial) writeFiles(home, { 'serial.yaml': serialWorkflow() });
  const workflow = serial ? join(home, 'serial.yaml') : 'default';
  return {
    env: opencodeEnvironment(url, home),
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

function opencodeEnvironment(url, home) {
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

function serialWorkflow() {
  const workflow = parse(
    readFileSync(
      join(realpathSync(findPeer('takt')), '../../builtins/en/workflows/default.yaml'),
      'utf8',
    ),
  );
  const ruled = (step, next) => ({
    ...step,
    rules: step.rules.map((rule, index) => ({ ...rule, next: index === 0 ? next : 'fix' })),
  });
  const steps = workflow.steps.flatMap((step) => {
    if (!step.parallel) return step;
    const [first, second] = step.parallel;
    return [{ ...ruled(first, second.name), name: step.name }, ruled(second, 'COMPLETE')];
  });
  return stringify({ ...workflow, steps });
}
