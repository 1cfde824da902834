// The tools under evaluation. Each makes one attempt at a task, and leaves its work in `repo`. It
// returns `ending` (how it ended), `claimed` (whether it reported success) and `log`.
import OpenAI from 'openai';
import { git } from '../support/repository.js';
import { createTroupeEnvironment, importInternals, runTroupeCommand } from '../support/troupe.js';

export const attemptsByTool = { troupe: runTroupe, agent: runSingleAgent };

const maxCommandSeconds = 600;
const maxOutputLength = 30_000;

const agentInstructions = `You are a coding agent in a git repository whose dependencies are installed. Make the change that the user asks for, with tests, and check your work. A reply may hold several commands, which run in order. When you have finished, reply with no command: begin with DONE if the work is complete, else with FAILED.`;

const shellTool = {
  type: 'function',
  function: {
    name: 'bash',
    description: "Runs a command in the repository's root, and returns its output and exit code.",
    parameters: {
      type: 'object',
      properties: { command: { type: 'string' } },
      required: ['command'],
    },
  },
};

async function runTroupe({ requirement, repo, url, model, troupeHome }) {
  const env = { ...createTroupeEnvironment(troupeHome), OPENAI_BASE_URL: url, OPENAI_API_KEY: '-' };
  const { stdout, stderr, exitCode } = await runTroupeCommand(
    troupeHome,
    ['run', requirement, '--model', `openai/${model}`, '--json'],
    { cwd: repo, env },
  );
  if (exitCode === 2 || !stdout) throw new Error(`troupe could not start: ${stderr}`);
  const { outcome, branch } = JSON.parse(stdout);
  if (branch) git(repo, 'checkout', '--quiet', '--force', branch);
  return { ending: outcome, claimed: exitCode === 0, log: stderr };
}

/** The plainest coding agent: one conversation, and a shell. */
async function runSingleAgent({ requirement, url, model, runCommand }) {
  const client = new OpenAI({ baseURL: url, apiKey: '-', maxRetries: 0 });
  const messages = [
    { role: 'system', content: agentInstructions },
    { role: 'user', content: requirement },
  ];
  try {
    for (;;) {
      const stream = client.chat.completions.stream({ model, messages, tools: [shellTool] });
      const { content, tool_calls: calls = [] } = await stream.finalMessage();
      if (calls.length === 0)
        return { ending: 'finished', claimed: /^\W*DONE/.test(content), log: content ?? '' };

      messages.push({ role: 'assistant', content, tool_calls: calls });
      for (const call of calls) {
        const { output, exitCode } = await runCommand(JSON.parse(call.function.arguments).command);
        const result = `${output.slice(-maxOutputLength)}\nExit code ${exitCode}`;
        messages.push({ role: 'tool', tool_call_id: call.id, content: result });
      }
    }
  } catch (error) {
    return { ending: 'failed', claimed: false, log: error.message };
  }
}

/** Returns a function that runs a command in troupe's sandbox, as code that a model wrote must be. */
export async function openSandboxRunner() {
  const { createBasePolicy, openSandbox } = await importInternals();
  const sandbox = await openSandbox({ mode: 'auto' }, console.error);
  return (command, cwd, scratch) => {
    const policy = createBasePolicy(cwd, scratch);
    policy.env.PATH = `${cwd}/.venv/bin:${policy.env.PATH}`;
    return sandbox.run(command, policy, { timeoutSeconds: maxCommandSeconds });
  };
}
