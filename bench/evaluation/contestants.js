// Each makes one attempt at a task in `repo`, and returns how it ended, whether that told the user that the work is done,
// the folder that holds the work, and its log.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import OpenAI from 'openai';
import { launchAider, launchMini } from '../support/peers.js';
import { checkOut, writeFiles } from '../support/repository.js';
import { troupe } from '../support/troupe.js';
import { SOLUTION } from './tasks.js';

export const contestants = {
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
  const { stdout, stderr, exitCode, timedOut } = await troupe(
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
    { role: 'user', content: `${task}\n\nReply with the whole of ${SOLUTION} in one code block.` },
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
  if (code) writeFiles(repo, { [SOLUTION]: code });
  return { ending: code ? 'answered' : 'no code', claimed: Boolean(code), work: repo, log: reply };
}

async function runAider(attempt) {
  const { output, exitCode, timedOut } = await runPeer(
    launchAider({ ...attempt, home: attempt.scratch }, [SOLUTION]),
    attempt,
  );
  const claimed = exitCode === 0 && output.includes(`Applied edit to ${SOLUTION}`);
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

function runPeer(launch, { confined, repo, scratch, url, timeoutSeconds }) {
  return confined(launch, {
    cwd: repo,
    scratch,
    ports: [Number(new URL(url).port)],
    timeoutSeconds,
  });
}
