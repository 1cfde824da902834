// The tools under evaluation. Each makes one attempt at a task in `repo`, and returns `ending` (how
// it ended), `claimed` (whether it reported success), `work` (the folder with the result) and
// `log`.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import OpenAI from 'openai';
import { launchAider, launchMini } from '../support/peers.js';
import { checkOut, writeFiles } from '../support/repository.js';
import { importInternals } from '../support/troupe.js';
import { runTroupeCommand } from '../support/troupe.js';
import { solutionFile } from './tasks.js';

export const attemptsByTool = {
  quick: (attempt) => runTroupe('quick', attempt),
  tdd: (attempt) => runTroupe('tdd', attempt),
  bare: askOnce,
  aider: runAider,
  mini: runMini,
};

async function runTroupe(mode, { task, repo, scratch, url, text, troupeHome, timeoutSeconds }) {
  const settings = {
    llm: { model: 'metered/bench', tools: text ? 'text' : 'native' },
    providers: { metered: { base_url: url, concurrency: 1, idle_timeout: 300 } },
  };
  writeFiles(troupeHome, { 'config.yaml': JSON.stringify(settings) });
  const options = { cwd: repo, timeout: timeoutSeconds * 1000 };
  const { stdout, stderr, exitCode, timedOut } = await runTroupeCommand(
    troupeHome,
    ['run', task, '--mode', mode, '--json'],
    options,
  );
  if (exitCode === 2) throw new Error(`troupe could not start: ${stderr}`);
  if (timedOut || !stdout)
    return { ending: timedOut ? 'timed out' : 'crashed', claimed: false, work: repo, log: stderr };

  const status = JSON.parse(stdout);
  const work = status.branch ? checkOut(status, join(scratch, 'delivered')) : repo;
  return { ending: status.outcome, claimed: exitCode === 0, work, log: stderr };
}

async function askOnce({ task, repo, url }) {
  const messages = [
    {
      role: 'user',
      content: `${task}\n\nReply with the whole of ${solutionFile} in one code block.`,
    },
  ];
  const client = new OpenAI({ baseURL: url, apiKey: 'none', maxRetries: 0 });
  let reply = '';
  try {
    for await (const { choices } of await client.chat.completions.create({
      model: 'bench',
      messages,
      stream: true,
    })) {
      reply += choices[0]?.delta.content ?? '';
    }
  } catch (error) {
    return { ending: 'failed', claimed: false, work: repo, log: error.message };
  }
  const code = /^```.*\n([^]*?)^```/m.exec(reply)?.[1];
  if (code) writeFiles(repo, { [solutionFile]: code });
  return { ending: code ? 'answered' : 'no code', claimed: Boolean(code), work: repo, log: reply };
}

async function runAider(attempt) {
  const { output, exitCode, timedOut } = await runPeer(
    launchAider({ ...attempt, home: attempt.scratch }, [solutionFile]),
    attempt,
  );
  const claimed = exitCode === 0 && output.includes(`Applied edit to ${solutionFile}`);
  return {
    ending: timedOut ? 'timed out' : claimed ? 'edited' : 'no edit',
    claimed,
    work: attempt.repo,
    log: output,
  };
}

async function runMini(attempt) {
  const { output, timedOut } = await runPeer(
    launchMini({ ...attempt, home: attempt.scratch }),
    attempt,
  );
  const trajectory = join(attempt.scratch, 'trajectory.json');
  const status =
    existsSync(trajectory) && JSON.parse(readFileSync(trajectory, 'utf8')).info.exit_status;
  return {
    ending: timedOut ? 'timed out' : status || 'crashed',
    claimed: status === 'Submitted',
    work: attempt.repo,
    log: output,
  };
}

function runPeer(launch, { runInSandbox, repo, scratch, url, timeoutSeconds }) {
  return runInSandbox(launch, {
    cwd: repo,
    scratch,
    ports: [Number(new URL(url).port)],
    timeoutSeconds,
  });
}

/**
 * Returns a function that runs a program in troupe's sandbox, where it can write only to `cwd` and
 * `scratch`, and reach only `ports`. The peers and the hidden tests need it, because both run code
 * that the model wrote.
 */
export async function openSandboxRunner() {
  const { createBasePolicy, openSandbox } = await importInternals();
  const sandbox = await openSandbox({ mode: 'auto' }, console.error);

  return ({ argv: [program, ...args], env }, { cwd, scratch, ports = [], timeoutSeconds }) => {
    const base = createBasePolicy(cwd, scratch);
    const real = isAbsolute(program) ? realpathSync(program) : program;
    const installation = isAbsolute(program) ? [dirname(dirname(real))] : [];
    const policy = {
      ...base,
      env: { ...base.env, ...env },
      readable: [...base.readable, ...installation],
      network: { ports },
    };
    const command = [real, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
    return sandbox.run(command, policy, { timeoutSeconds });
  };
}
