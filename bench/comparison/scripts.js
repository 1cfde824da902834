// The same solution in each tool's own format, in as few replies as the tool allows. Each takes a scenario and returns the
// model's side of the conversation. `turns` puts that many `echo` commands, one a reply, before the work.
import { designOf, prdOf, testPlanOf } from './documents.js';
import { filesOf } from './jobs.js';

export const scripts = {
  troupe: troupeScript,
  takt: taktScript,
  pi: piScript,
  opencode: opencodeScript,
  aider: aiderScript,
  mini: miniScript,
};

const testCommand = 'node --test';
const call = (name, args) => ({ name, args });
const writes = (files, write) =>
  Object.entries(files).map(([path, content]) => write(path, content));

/** Returns a function that gives the next `echo`, or nothing once they are used up. */
function echoes(turns = 0, shell) {
  let given = 0;
  return () =>
    given < turns ? { calls: [shell(`echo step ${++given}`)], isEcho: true } : undefined;
}

function troupeScript({ job, turns }) {
  const echo = echoes(turns, (command) => call('run', { command }));
  const submit = (args) => ({ calls: [call('submit', args)] });
  const tiers = job.modules.map(({ name }) => ({ name, tier: 'junior' }));
  const modules = job.modules.map(({ name, code, dependsOn }) => ({
    name,
    files: Object.keys(code),
    depends_on: dependsOn,
    tier: 'junior',
  }));
  const [
    {
      name: first,
      prices: [{ name: price }],
    },
  ] = job.modules;
  const smoke = `node -e "import('./src/${first}.js').then((prices) => process.exit(prices.${price}(0).total))"`;
  const written = new Set();

  function hand(kind, task, summary) {
    const own = filesOf(
      job.modules.filter(({ name }) => task === 'main' || task === name),
      kind,
    );
    const calls = writes(own, (path, content) => call('write_file', { path, content })).filter(
      ({ args }) => !written.has(args.path),
    );
    for (const { args } of calls) written.add(args.path);
    return { calls: [...calls, call('submit', { summary })] };
  }

  return ({ stage, task }) => {
    switch (stage) {
      case 'pm':
        return submit({ document: prdOf(job) });
      case 'architect':
        return submit({ document: designOf(job), modules });
      case 'tier_review':
        return submit({ modules: tiers });
      case 'qa_planner':
        return submit({ document: testPlanOf(job) });
      case 'qa_write':
      case 'qa_engineer':
        return hand('tests', task, 'Test the price calculators');
      case 'junior_engineer':
      case 'senior_engineer':
        return echo() ?? hand('code', task, 'Add the price calculators');
      case 'deploy_tester':
        return submit({ summary: 'Import a calculator and call it', command: smoke });
      case 'summariser':
        return submit({ document: 'Adds a price calculator for each service and plan.' });
      case 'reviewer':
      case 'pm_reviewer':
      case 'architect_reviewer':
        return submit({ findings: [] });
      default:
        throw new Error(`The benchmark has no reply for ${stage}.`);
    }
  };
}

/** Writes and tests in one reply, then says so. A tool that runs calls side by side may test too early, and then tests again. */
function soloAgent(
  { job, turns },
  { write, shell },
  files = filesOf(job.modules, 'code', 'tests'),
) {
  const echo = echoes(turns, shell);
  let replies = 0;
  return ({ messages }) => {
    const early = echo();
    if (early) return early;
    if (++replies === 1) return { calls: [...writes(files, write), shell(testCommand)] };
    const passed = messages.at(-1).text.includes(`pass ${job.testCount}\n`);
    return passed || replies > 2
      ? { text: 'Done. The tests pass.' }
      : { calls: [shell(testCommand)] };
  };
}

function piScript(scenario) {
  return soloAgent(scenario, {
    write: (path, content) => call('write', { path, content }),
    shell: (command) => call('bash', { command }),
  });
}

const opencodeTools = {
  write: (filePath, content) => call('write', { filePath, content }),
  shell: (command) => call('bash', { command, description: 'Run it' }),
};

/** opencode asks for a title for each session, beside the work. */
function withTitles(script) {
  const title = { text: 'Price calculators', isAside: true };
  return (request) =>
    request.messages[0].text.includes('title generator') ? title : script(request);
}

function opencodeScript(scenario) {
  return withTitles(soloAgent(scenario, opencodeTools));
}

/** Each of its steps works, then writes its reports, then has them judged. The first rule of every step is the way on. */
function taktScript(scenario) {
  const { job } = scenario;
  const implement = soloAgent(scenario, opencodeTools, filesOf(job.modules, 'code'));
  const reports = [designOf(job)];
  const done = 'Done, with nothing open.';
  return withTitles((request) => {
    const asked = request.messages.findLast(({ role }) => role === 'user').text;
    const step = /^- Step: (\S+)/m.exec(asked)?.[1];
    if (asked.includes('## Decision Criteria')) return { text: '```json\n{"step": 1}\n```\n' };
    if (asked.includes('Tools are not available in this phase'))
      return { text: reports.shift() ?? done };
    if (step === 'implement') return implement(request);
    if (step === 'write_tests' && request.messages.at(-1).role === 'user') {
      return { calls: writes(filesOf(job.modules, 'tests'), opencodeTools.write) };
    }
    return { text: done };
  });
}

function aiderScript({ job }) {
  const wholeFile = (path, content) => `${path}\n\`\`\`\n${content}\`\`\`\n`;
  return () => ({ text: writes(filesOf(job.modules, 'code', 'tests'), wholeFile).join('\n') });
}

function miniScript({ job, turns }) {
  const shell = (command) => call('bash', { command });
  const echo = echoes(turns, shell);
  const files = writes(filesOf(job.modules, 'code', 'tests'), (path, content) =>
    shell(`cat > ${path} <<'EOF'\n${content}EOF`),
  );
  const finish = shell(`${testCommand} > /dev/null && echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT`);
  return () => echo() ?? { calls: [shell('mkdir -p src test'), ...files, finish] };
}
