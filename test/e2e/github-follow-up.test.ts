import { filterByMarker, pixel, repoName, useGithub } from '../support/github/index.ts';
import { submit, write } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { brief, calculator, team } from '../support/team.ts';
import { git, useWorld } from '../support/troupe.ts';

const world = useWorld();
const startGithub = useGithub();
const files = { ...calculator.manifest, ...calculator.tests, ...calculator.code };
const noTests = [submit({ summary: 'The feedback needs no test' })];

async function setUp(script) {
  const github = await startGithub({ files: { ...files, 'README.md': 'A calculator.\n' } });
  const model = await world.model(team(script));
  const cwd = world.folder();
  const troupe = (command, ...args) =>
    world.troupe([command, '--repo', repoName, ...args], { cwd, model, env: github.env });
  return { github, project: github.project, model, troupe };
}

function openPull(project) {
  project.commit('feature', { 'README.md': 'A calculator that adds.\n' });
  return project.open('maintainer', { title: 'Say that it adds', head: 'feature' });
}

const followUpScript = {
  lead: brief({ tests: false }),
  qa_write: noTests,
  qa_engineer: noTests,
  deploy_tester: [submit({ summary: 'Load it', command: 'node src/add.js' })],
};

for (const mode of ['auto', 'quick', 'tdd', 'standard']) {
  const inMode = `in ${mode} mode`;

  exhaustive(slow(test), mode !== 'quick')(
    `${inMode}, a request for a doc comment gets a commit`,
    async () => {
      const documented = `/** Adds. */\n${calculator.code['src/add.js']}`;
      const engineer = [write('src/add.js', documented), submit({ summary: 'F1: Documented.' })];
      const { project, troupe } = await setUp({
        ...followUpScript,
        junior_engineer: engineer,
        senior_engineer: engineer,
      });
      project.commentInline(openPull(project), 'maintainer', 'Please add a doc comment.');
      const { status } = await troupe('run', '--pr', '1', '--mode', mode, '--json');
      expect(status).toMatchObject({ outcome: 'green', reasons: [] });
      expect(`${project.read('feature', 'src/add.js')}\n`).toBe(documented);
    },
  );

  exhaustive(slow(test), mode !== 'auto')(
    `${inMode}, a question gets the engineer's answer`,
    async () => {
      const engineer = [submit({ summary: 'Answer it\n\nF1: Because floats\nlose cents.' })];
      const { project, troupe } = await setUp({
        ...followUpScript,
        junior_engineer: engineer,
        senior_engineer: engineer,
      });
      const pull = openPull(project);
      const tip = project.getTip('feature');
      project.commentInline(pull, 'maintainer', 'Why integers?');
      const { status } = await troupe('run', '--pr', '1', '--mode', mode, '--json');
      expect(status).toMatchObject({ outcome: 'green', reasons: [] });
      expect(project.getTip('feature')).toBe(tip);
      expect(filterByMarker(pull.inline, 'answer')).toMatchObject([
        { body: expect.stringMatching(/\n“Because floats lose cents\.”$/) },
      ]);
    },
  );
}

slow(test)('words alone do not make a follow-up for a failed check green', async () => {
  const { project, troupe } = await setUp({
    ...followUpScript,
    senior_engineer: [submit({ summary: 'F1: It looks flaky.' })],
  });
  project.failCheck(openPull(project), 'lint', 'Line too long');
  const { status } = await troupe('run', '--pr', '1', '--mode', 'quick', '--json');
  expect(status).toMatchObject({ outcome: 'red', reasons: ['The run changed nothing'] });
});

exhaustive(test)(
  'a pull request that conflicts gets one merge commit, which keeps what people push meanwhile',
  async () => {
    let during;
    const { project, model, troupe } = await setUp({
      sync() {
        during ??= project.commit('feature', { 'during.txt': 'During\n' });
        return [write('README.md', 'A small calculator that adds.\n'), submit({ summary: 'Join' })];
      },
    });
    project.commit('main', { 'earlier.txt': 'Earlier\n' });
    openPull(project);
    project.commit('feature', { 'ours.txt': 'Ours\n' });
    project.commit('main', { 'README.md': 'A small calculator.\n' });
    const main = project.commit('main', { 'theirs.txt': 'Theirs\n' });

    const { status } = await troupe('run', '--pr', '1', '--json');
    expect(status).toMatchObject({ outcome: 'green', commit: project.getTip('feature') });
    expect(git(project.gitDir, 'log', '-1', '--format=%P', 'feature')).toBe(`${during} ${main}`);
    expect(git(project.gitDir, 'diff', '--name-status', 'main', 'feature')).toBe(
      'M\tREADME.md\nA\tduring.txt\nA\tours.txt',
    );
    expect(project.read('feature', 'README.md')).toBe('A small calculator that adds.');
    expect(model.requests).toHaveLength(1);
  },
);

exhaustive(test)(
  "an issue's image reaches the model, and closing the issue ends the run",
  async () => {
    const { github, project, model, troupe } = await setUp({
      lead() {
        project.threads[0].state = 'closed';
        return brief({ tests: false });
      },
      senior_engineer: [
        write('README.md', 'A blue calculator.\n'),
        submit({ summary: 'Say blue' }),
      ],
    });
    const body = `![Sketch](${github.origin}${project.upload(pixel)})`;
    const issue = project.open('stranger', { title: 'Describe it', body });
    const { status } = await troupe('run', '--issue', '1', '--json');
    expect(JSON.stringify(model.requests[0])).toContain(pixel.toString('base64'));
    expect(status).toMatchObject({ outcome: 'cancelled', reasons: ['The issue #1 was closed'] });
    expect(project.branches).toEqual(['main']);
    expect(issue.conversation).toMatchObject([
      { body: expect.stringContaining('troupe: cancelled') },
    ]);
  },
);

exhaustive(test)(
  'watch --once fails on a refused permission lookup, and cancels the paused run of a closed issue',
  async () => {
    const { github, project, troupe } = await setUp({ lead: [submit({ question: 'Which?' })] });
    const issue = project.open('stranger', { title: 'Describe it' });
    project.label(issue, 'maintainer');
    const refusal = { status: 403, body: { message: 'Resource not accessible by integration' } };
    github.intercept = ({ name }, perform) => (name.endsWith('/permission') ? refusal : perform());
    expect((await troupe('watch', '--once')).exitCode).toBe(2);

    github.intercept = undefined;
    expect((await troupe('watch', '--once')).exitCode).toBe(0);
    expect(filterByMarker(issue.conversation, 'pause')).toHaveLength(1);
    issue.state = 'closed';
    await troupe('watch', '--once');
    expect(filterByMarker(issue.conversation, 'status')[0].body).toContain('troupe: cancelled');
  },
);

exhaustive(test)(
  'work that conflicts with the default branch is rebased before its first push',
  async () => {
    let main;
    const { project, troupe } = await setUp({
      lead: brief({ tests: false }),
      senior_engineer() {
        main ??= project.commit('main', { 'README.md': 'A small calculator.\n' });
        return [write('README.md', 'A blue calculator.\n'), submit({ summary: 'Say it is blue' })];
      },
      sync: [write('README.md', 'A small blue calculator.\n'), submit({ summary: 'Join' })],
    });
    const { status } = await troupe('run', 'Say that it is blue', '--json');
    const [{ head }] = project.pulls;
    expect(status).toMatchObject({ outcome: 'green', commit: project.getTip(head) });
    expect(git(project.gitDir, 'log', '-1', '--format=%P', head)).toBe(main);
    expect(project.read(head, 'README.md')).toBe('A small blue calculator.');
  },
);
