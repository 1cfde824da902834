// The model's replies to Claude Code and Codex: the job's work in each one's own tools, in as few
// replies as those allow. An agent is a generator that yields replies and is given the next prompt.
import { join } from 'node:path';
import { listChanges } from './jobs.js';

/** With `isParallel`, the peer gives the work to agents that are forks of its conversation. */
export function createPeerScript(peer, job, { repo, isParallel }) {
  const tools = peer === 'claude' ? createClaudeTools(repo) : codexTools;
  const shares = isParallel ? divideWork(job) : [];
  const agents = new Map();
  return ({ headers, blocks }) => {
    const failure = blocks.find(tools.isFailure);
    if (failure) throw new Error(`A scripted step failed: ${JSON.stringify(failure)}`);
    const id = tools.identifyAgent(headers);
    if (!agents.has(id)) {
      const task = JSON.stringify(blocks.slice(-2));
      const share = id && shares.find((one) => task.includes(describeShare(one)));
      agents.set(id, share ? help(tools, share) : lead(tools, job, shares));
    }
    return agents.get(id).next(blocks).value ?? { text: 'Done.' };
  };
}

function* lead(tools, job, shares) {
  const { search, reads, modules, testCommand } = job;
  const listing = 'git ls-files | head -100';
  if (search) {
    yield tools.act({ command: `${listing}; git grep -n ${search} | head -50` });
    yield tools.act({ reads });
  } else {
    yield tools.act({ command: `${listing}; cat ${reads.map(({ path }) => path).join(' ')}` });
  }

  if (shares.length === 0) {
    yield tools.act({ changes: listChanges(modules, 'code', 'tests'), command: testCommand });
  } else {
    // Agents that cannot see each other's work need the interfaces, but none of the criteria.
    let blocks = yield { text: job.interfaces, calls: shares.map(tools.spawn) };
    const isDone = (share) => JSON.stringify(blocks).includes(reportShare(share));
    while (!shares.every(isDone)) blocks = yield tools.wait;
    yield tools.act({ command: testCommand });
  }
  yield { text: `${job.summary}. The tests pass.` };
}

function* help(tools, share) {
  yield tools.act({ changes: share.changes });
  yield { text: reportShare(share) };
}

/** Divides the work as troupe does: one agent for each module's code, and one for its tests. */
function divideWork({ modules }) {
  return modules.flatMap((module) =>
    ['code', 'tests'].map((kind) => ({ name: `${module.name}_${kind}`, changes: module[kind] })),
  );
}

function describeShare({ changes }) {
  return `Write only ${changes.map(({ path }) => path).join(', ')}.`;
}

function reportShare({ name }) {
  return `Wrote ${name}.`;
}

function createClaudeTools(repo) {
  const call = (name, args) => ({ name, args });
  const read = ({ path, needed: _needed, ...range }) =>
    call('Read', { file_path: join(repo, path), ...range });
  const write = ({ path, content, old, new: edited }) =>
    content === undefined
      ? call('Edit', { file_path: join(repo, path), old_string: old, new_string: edited })
      : call('Write', { file_path: join(repo, path), content });
  return {
    act: ({ reads = [], changes = [], command }) => ({
      calls: [
        ...reads.map(read),
        ...changes.map(write),
        ...(command ? [call('Bash', { command })] : []),
      ],
    }),
    spawn: (share) =>
      call('Agent', {
        description: share.name,
        prompt: describeShare(share),
        subagent_type: 'fork',
      }),
    wait: { text: 'Waiting.' },
    identifyAgent: (headers) => headers['x-claude-code-agent-id'],
    isFailure: (block) => block.is_error,
  };
}

/** Codex gives this model one tool, which runs JavaScript that calls the others. */
const codexTools = {
  act({ reads = [], changes = [], command = reads.map(toPrintCommand).join('; ') }) {
    const patch = ['*** Begin Patch', ...formatPatch(changes), '*** End Patch'].join('\n');
    const steps = [
      changes.length > 0 &&
        `await tools.apply_patch(\`${patch.replaceAll(/[\\`]|\$\{/g, '\\$&')}\`)`,
      command && `text(await tools.exec_command({cmd:${JSON.stringify(command)}}))`,
    ];
    return { calls: [{ name: 'exec', args: steps.filter(Boolean).join(';') }] };
  },
  spawn: (share) => ({
    namespace: 'collaboration',
    name: 'spawn_agent',
    args: { task_name: share.name, message: describeShare(share) },
  }),
  wait: { calls: [{ namespace: 'collaboration', name: 'wait_agent', args: {} }] },
  identifyAgent: (headers) =>
    JSON.parse(headers['x-codex-turn-metadata']).agent_name.replace('/root', ''),
  isFailure: ({ call_id: id, text }) => id && /"exit_code":[1-9]|"session_id"|failed/.test(text),
};

function toPrintCommand({ path, offset, limit }) {
  return offset ? `sed -n ${offset},${offset + limit}p ${path}` : `cat ${path}`;
}

function formatPatch(changes) {
  return changes.flatMap(({ path, content, lines }, index) => {
    if (content !== undefined)
      return [`*** Add File: ${path}`, content.trimEnd().replaceAll(/^/gm, '+')];
    const heading = changes[index - 1]?.path === path ? [] : [`*** Update File: ${path}`];
    return [...heading, '@@', ...lines.filter((line) => !line.startsWith('\\'))];
  });
}
