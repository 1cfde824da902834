// The model's replies to troupe's agents. An agent reads whatever its prompt lacks, and otherwise
// writes and submits in one reply.
import { listChanges } from './jobs.js';

const call = (name, args) => ({ name, args });
const submit = (args) => ({ calls: [call('submit', args)] });

/** `turns` makes the engineer run that many commands, one in each reply, before its work. */
export function createTroupeScript(job, turns = 0) {
  const modules = job.modules.map(({ name, code, dependsOn, tier }) => ({
    name,
    files: [...new Set(code.map(({ path }) => path))],
    depends_on: dependsOn,
    tier,
  }));
  const written = new Set();
  let echoes = 0;

  function echo() {
    if (echoes === turns) return undefined;
    return { calls: [call('run', { command: `echo step ${++echoes}` })], isEcho: true };
  }

  function write(kind, task, seen) {
    const own = job.modules.filter(({ name }) => task === 'main' || task === name);
    const changes = listChanges(own, kind).filter((change) => !written.has(change));
    const reads = job.reads.filter(({ path }) => changes.some((change) => change.path === path));
    const exploring = explore(reads, seen);
    if (exploring) return exploring;
    for (const change of changes) written.add(change);
    return { calls: [...changes.map(toWritingCall), call('submit', { summary: job.summary })] };
  }

  function explore(reads, seen) {
    const unseen = reads.filter(
      ({ needed }) => !needed.every((text) => seen.includes(escape(text))),
    );
    if (unseen.length === 0) return undefined;
    if (unseen.some(({ path }) => !seen.includes(path)))
      return { calls: [call('search', { pattern: job.search })] };
    return { calls: unseen.map(({ needed: _needed, ...part }) => call('read_file', part)) };
  }

  return ({ headers, blocks }) => {
    const { 'x-troupe-stage': stage, 'x-troupe-task': task } = headers;
    const seen = JSON.stringify(blocks);
    const refusal = /Not accepted\. .{0,1000}/.exec(seen);
    if (refusal) throw new Error(`The scripted ${stage} was refused. ${refusal[0]}`);
    switch (stage) {
      case 'lead':
        return (
          explore(job.reads, seen) ??
          submit({ document: job.brief, size: job.size, tests: true, modules })
        );
      case 'pm':
        return submit({ document: job.brief });
      case 'qa_write':
      case 'qa_engineer':
        return write('tests', task, seen);
      case 'junior_engineer':
      case 'senior_engineer':
        return echo() ?? write('code', task, seen);
      case 'mutation_check':
        return submit({ summary: 'The requirement leaves these cases open' });
      case 'deploy_tester':
        return submit({ summary: 'Check that it starts', command: job.smokeCommand });
      case 'reviewer':
      case 'architect_reviewer':
        return submit({ findings: [] });
      default:
        throw new Error(`The benchmark has no reply for ${stage}.`);
    }
  };
}

function toWritingCall({ path, content, old, new: edited, insertion }) {
  if (content !== undefined) return call('write_file', { path, content });
  return insertion
    ? call('insert_lines', { path, ...insertion })
    : call('edit_file', { path, old, new: edited });
}

function escape(text) {
  return JSON.stringify(text).slice(1, -1);
}
