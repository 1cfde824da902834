// Finds Claude Code and Codex, and points them at a local model server, with telemetry off. A launch
// function returns `argv` and `env`.
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const installCommands = {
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
    // Its sandbox puts a .git in each writable folder, and leaves it there if it is killed.
    'sandbox_workspace_write.exclude_slash_tmp=true',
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
