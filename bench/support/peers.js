// Finds each peer (another coding agent) and points it at a local model server, with telemetry and
// update checks off. A launch function returns `argv` and `env`, and may write settings into
// `home`, the peer's HOME.
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { writeFiles } from './repository.js';

const installCommands = {
  aider: 'uv tool install aider-chat',
  mini: 'uv tool install mini-swe-agent',
  claude: 'npm install -g @anthropic-ai/claude-code',
  codex: 'npm install -g @openai/codex',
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

export function launchClaude({ url, task, model }) {
  return {
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'none',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    argv: [
      findPeer('claude'),
      '-p',
      task,
      '--model',
      model,
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      'Bash',
    ],
  };
}

export function launchCodex({ url, task, model }) {
  const settings = [
    'model_provider=local',
    `model_providers.local={name="local",base_url="${url}/v1",env_key="KEY",wire_api="responses"}`,
    // With no network, it would wait for these before it exits.
    'analytics.enabled=false',
    'features.plugins=false',
    // By default only four agents work at once.
    'features.multi_agent_v2.max_concurrent_threads_per_session=20',
  ];
  return {
    env: { KEY: 'none' },
    argv: [
      findPeer('codex'),
      'exec',
      '-s',
      'workspace-write',
      '-m',
      model,
      ...settings.flatMap((setting) => ['-c', setting]),
      task,
    ],
  };
}
