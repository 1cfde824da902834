import { Writable } from 'node:stream';

const stage = (name, position, more = {}) => ({
  kind: 'stage',
  name,
  key: `${name}_${position}`,
  ...more,
});

export const plan = {
  steps: [
    stage('pm', 1),
    stage('junior_engineer', 2),
    {
      kind: 'loop',
      max: 3,
      until: 'APPROVED',
      steps: [stage('senior_engineer', 3, { revises: 'code' }), stage('reviewer', 3)],
    },
    stage('summariser', 4, { skipped: true }),
    stage('test_fix', 5),
  ],
};

export const usageOf = (calls, usd = calls / 10) => ({
  calls,
  inputTokens: calls * 1000,
  cachedTokens: 0,
  outputTokens: calls * 500,
  usd,
});

/** After any view that a test opens. */
const startedAt = Date.now() + 3_600_000;

export function execution(key, status, more = {}) {
  const endedAt = status === 'running' ? null : startedAt + 12_000;
  return {
    key,
    name: key.replace(/_\d+$/, ''),
    iteration: 1,
    status,
    verdict: null,
    note: '',
    startedAt,
    endedAt,
    usage: usageOf(0),
    ...more,
  };
}

export function statusOf(revision, stages, more = {}) {
  const nothingYet = {
    reasons: [],
    warnings: [],
    pause: null,
    branch: null,
    commit: null,
    tests: null,
    usage: usageOf(0),
  };
  return {
    id: 'todo-3f2a',
    title: 'A todo list',
    repo: '/absent/todo',
    outcome: 'running',
    ...nothingYet,
    revision,
    stages,
    ...more,
  };
}

export const counts = (passed, failed) => ({ passed, failed, skipped: 0 });

export function recorder(terminal = {}) {
  const stream = new Writable({
    write(chunk, _encoding, done) {
      stream.text += chunk;
      done();
    },
  });
  return Object.assign(stream, { text: '' }, terminal);
}
