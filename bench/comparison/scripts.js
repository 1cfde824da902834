// The model's replies for each tool: the same solution in the tool's own format, in as few replies
// as it allows. A scenario's `turns` adds that many `echo` commands, one per reply, before the
// work.
import { formatDesign, formatPrd, formatTestPlan } from './scenarios.js';
import { getFiles } from './scenarios.js';

export const scripts = {
  troupe: createTroupeScript,
  takt: createTaktScript,
  pi: createPiScript,
  opencode: createOpencodeScript,
  aider: createAiderScript,
  mini: createMiniScript,
};

const testCommand = 'node --test';
const call = (name, args) => ({ name, args });
const mapFiles = (files, write) =>
  Object.entries(files).map(([path, content]) => write(path, content));

/** Returns a function that gives the next `echo`, or nothing once they are used up. */
function createEchoes(turns = 0, shell) {
  let given = 0;
  return () =>
    given < turns ? { calls: [shell(`echo step ${++given}`)], isEcho: true } : undefined;
}

function createTroupeScript({ workload, turns }) {
  const echo = createEchoes(turns, (command) => call('run', { command }));
  const submit = (args) => ({ calls: [call('submit', args)] });
  const tiers = workload.modules.map(({ name }) => ({ name, tier: 'junior' }));
  const modules = workload.modules.map(({ name, code, dependsOn }) => ({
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
  ] = workload.modules;
  const smoke = `node -e "import('./src/${first}.js').then((prices) => process.exit(prices.${price}(0).total))"`;
  const written = new Set();

  function writeAndSubmit(kind, task, summary) {
    const own = getFiles(
      workload.modules.filter(({ name }) => task === 'main' || task === name),
      kind,
    );
    const calls = mapFiles(own, (path, content) => call('write_file', { path, content })).filter(
      ({ args }) => !written.has(args.path),
    );
    for (const { args } of calls) written.add(args.path);
    return { calls: [...calls, call('submit', { summary })] };
  }

  return ({ stage, task }) => {
    switch (stage) {
      case 'pm':
        return submit({ document: formatPrd(workload) });
      case 'architect':
        return submit({ document: formatDesign(workload), modules });
      case 'tier_review':
        return submit({ modules: tiers });
      case 'qa_planner':
        return submit({ document: formatTestPlan(workload) });
      case 'qa_write':
      case 'qa_engineer':
        return writeAndSubmit('tests', task, 'Test the price calculators');
      case 'junior_engineer':
      case 'senior_engineer':
        return echo() ?? writeAndSubmit('code', task, 'Add the price calculators');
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

/**
 * Creates the script of a single agent: write and test in one reply, then finish. A tool that runs
 * calls in parallel may test too early, so it then tests again.
 */
function createAgentScript(
  { workload, turns },
  { write, shell },
  files = getFiles(workload.modules, 'code', 'tests'),
) {
  const echo = createEchoes(turns, shell);
  let replies = 0;
  return ({ messages }) => {
    const early = echo();
    if (early) return early;
    if (++replies === 1) return { calls: [...mapFiles(files, write), shell(testCommand)] };
    const passed = messages.at(-1).text.includes(`pass ${workload.testCount}\n`);
    return passed || replies > 2
      ? { text: 'Done. The tests pass.' }
      : { calls: [shell(testCommand)] };
  };
}

function createPiScript(scenario) {
  return createAgentScript(scenario, {
    write: (path, content) => call('write', { path, content }),
    shell: (command) => call('bash', { command }),
  });
}

const opencodeTools = {
  write: (filePath, content) => call('write', { filePath, content }),
  shell: (command) => call('bash', { command, description: 'Run it' }),
};

/** Adds replies to opencode's background requests for a session title. */
function withTitles(script) {
  const title = { text: 'Price calculators', isBackground: true };
  return (request) =>
    request.messages[0].text.includes('title generator') ? title : script(request);
}

function createOpencodeScript(scenario) {
  return withTitles(createAgentScript(scenario, opencodeTools));
}

/**
 * Each TAKT step does its work, writes reports, then asks which rule applies. The first rule always
 * leads to the next step.
 */
function createTaktScript(scenario) {
  const { workload } = scenario;
  const implement = createAgentScript(scenario, opencodeTools, getFiles(workload.modules, 'code'));
  const reports = [formatDesign(workload)];
  const done = 'Done, with nothing open.';
  return withTitles((request) => {
    const asked = request.messages.findLast(({ role }) => role === 'user').text;
    const step = /^- Step: (\S+)/m.exec(asked)?.[1];
    if (asked.includes('## Decision Criteria')) return { text: '```json\n{"step": 1}\n```\n' };
    if (asked.includes('Tools are not available in this phase'))
      return { text: reports.shift() ?? done };
    if (step === 'implement') return implement(request);
    if (step === 'write_tests' && request.messages.at(-1).role === 'user') {
      return { calls: mapFiles(getFiles(workload.modules, 'tests'), opencodeTools.write) };
    }
    return { text: done };
  });
}

function createAiderScript({ workload }) {
  const wholeFile = (path, content) => `${path}\n\`\`\`\n${content}\`\`\`\n`;
  return () => ({
    text: mapFiles(getFiles(workload.modules, 'code', 'tests'), wholeFile).join('\n'),
  });
}

function createMiniScript({ workload, turns }) {
  const shell = (command) => call('bash', { command });
  const echo = createEchoes(turns, shell);
  const files = mapFiles(getFiles(workload.modules, 'code', 'tests'), (path, content) =>
    shell(`cat > ${path} <<'EOF'\n${content}EOF`),
  );
  const finish = shell(`${testCommand} > /dev/null && echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT`);
  return () => echo() ?? { calls: [shell('mkdir -p src test'), ...files, finish] };
}
