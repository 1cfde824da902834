import { describeInBrowser } from '../../support/browser.ts';
import { call, shell, submit, write, writeAll } from '../../support/model-server.ts';
import { home, site, smokeCheck } from '../../support/site.ts';
import { exhaustive, slow } from '../../support/slow.ts';
import { asUsual, brief, calculator, inTurn, team } from '../../support/team.ts';
import { git, useWorld, writeFiles } from '../../support/troupe.ts';
import { heldOnce } from '../../support/waiting.ts';
import { openPage, startDashboard } from './page.ts';

const world = useWorld();
/** Each run's script, by its id. */
const scripts = {};
let model, url;
beforeAll(async () => {
  model = await world.model((request, response) =>
    (scripts[request.run] ?? asUsual)(request, response),
  );
  ({ url } = await startDashboard(world, { model, cwd: world.repository(calculator.manifest) }));
});

function callApi(path, body, headers = {}) {
  const authorization = `Bearer ${url.searchParams.get('token')}`;
  return fetch(`${url.origin}/api${path}`, {
    headers: { authorization, ...headers },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
}

/** Starts a run of these stages on a repository of its own, and opens its page. */
async function openRun(id, stages, parts, { fields, view } = {}) {
  scripts[id] = team(parts);
  const repo = world.repository({
    ...calculator.manifest,
    'pipeline.yaml': `stages: [${stages}]\n`,
  });
  const reply = await callApi('/runs', { requirement: `Build ${id}`, id, repo, ...fields });
  expect(await reply.json()).toMatchObject({ id });
  return { repo, ...(await openPage(url, `/runs/${id}`, view)) };
}

const promptsOf = (run, stage) =>
  model.requests.filter((each) => each.run === run && each.stage === stage).map((r) => r.prompt);

describe('the server', () => {
  test.each([
    ['no token', { authorization: '' }],
    ['a wrong token', { authorization: 'Bearer 0' }],
    ['another origin', { origin: 'http://localhost:1' }],
  ])('refuses a request with %s', async (_, headers) => {
    expect((await callApi('/runs', undefined, headers)).status).toBe(403);
    expect((await callApi('/runs', { requirement: 'Add' }, headers)).status).toBe(403);
  });

  test.each([
    ['/runs', { requirement: ' ' }, 'Say what should be built'],
    ['/runs', { requirement: 'Add', sandbox: 'none' }, 'Unrecognized key'],
    ['/runs', { requirement: 'Add', budget: -1 }, 'budget'],
    ['/runs/absent', { kind: 'answer', text: { a: 1 } }, 'expected string'],
    ['/runs/absent', { kind: 'merge' }, 'absent'],
  ])('refuses %s with %j, and says why', async (path, body, reason) => {
    const reply = await callApi(path, body);
    expect(reply.status).toBe(400);
    expect((await reply.json()).error).toContain(reason);
    expect(await (await callApi('/runs')).json()).toEqual([]);
  });
});

slow(describeInBrowser)('the dashboard', () => {
  slow(test)(
    'a run is started, steered, read and merged by keyboard, and its text stays text',
    async () => {
      const markup = '<img src=x onerror="document.title=1"> ![x](/pixel.png) [y](javascript:0)';
      const held = heldOnce([submit()]);
      scripts.sums = team({
        lead: brief({ document: `# The plan\n\n- AC-1 Numbers are added.\n\n${markup}` }),
        senior_engineer: inTurn(
          { text: markup, calls: [...writeAll(calculator.code), shell('echo $((6 * 7))th')] },
          held.part,
        ),
      });
      const repo = world.repository({
        ...calculator.manifest,
        'pipeline.yaml': 'stages: [lead, qa_write, senior_engineer]\n',
      });
      const { page, see, reach, send, click } = await openPage(url);
      await see('No runs yet');
      await page.keyboard.press('n');
      await page.getByLabel('Repository', { exact: true }).fill(repo);
      await page.getByText('More options').press('Enter');
      await page.getByLabel('Name of the run').fill('sums');
      await page.getByLabel('What should be built').focus();
      await send('Add <b>numbers</b>');

      await see('42th');
      await see('exit 0');
      expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(
        'Add <b>numbers</b>',
      );
      expect(await page.locator('main :is(img, b, a[href^=javascript])').count()).toBe(0);
      await page.keyboard.press('t');
      await send('Keep it short');
      await see('You said: Keep it short');
      await page.keyboard.press('Escape');
      held.release();
      await reach('Green');
      expect(promptsOf('sums', 'lead').at(-1)).toContain('Keep it short');

      await page.keyboard.press('2');
      await page.getByRole('heading', { name: 'The plan' }).waitFor();
      expect(await page.locator('main :is(img, a[href^=javascript])').count()).toBe(0);
      await page.keyboard.press('3');
      await page.locator('.diff .hljs-keyword').first().waitFor();
      await page.keyboard.press('4');
      const criterion = page.getByRole('row', { name: /Numbers are added/ });
      expect(await criterion.textContent()).toMatch(/AC-1 adds zero.*Failed.*Passed/s);

      await page.keyboard.press('u');
      await see('Ready to merge into main');
      expect(await page.getByRole('article').textContent()).toMatch(/Green.*4\/4\$0\.\d\d/);
      await page.keyboard.press('j');
      await page.keyboard.press('Enter');
      await reach('Green');
      await click('Merge');
      await reach('Merged');
      expect(git(repo, 'show', 'main:src/add.js')).toContain('a + b');
    },
  );

  test('a reply shows while it arrives, and once when it is whole', async () => {
    let finish;
    const isSeen = new Promise((resolve) => (finish = resolve));
    const json = JSON.stringify({ path: 'a.js', content: 'const early = 1;\nconst late = 2;\n' });
    async function streamSlowly(_, response) {
      const send = (delta, reason = null) =>
        response.write(
          `data: ${JSON.stringify({ choices: [{ delta, finish_reason: reason }] })}\n\n`,
        );
      const piece = (fields) => ({ tool_calls: [{ index: 0, function: fields }] });
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      send({ content: 'I begin here.' });
      send(piece({ name: 'write_file', arguments: json.slice(0, json.indexOf('late')) }));
      await isSeen;
      send(piece({ arguments: json.slice(json.indexOf('late')) }), 'tool_calls');
      response.end('data: [DONE]\n\n');
    }
    const { page, see, reach } = await openRun('streams', 'senior_engineer', {
      senior_engineer: inTurn(streamSlowly, [submit()]),
    });
    await see('const early = 1;');
    expect(await page.getByRole('log').textContent()).toMatch(/I begin here.*a\.js.*arriving/);
    finish();
    await reach('Untested');
    await see('Senior engineer: done');
    expect(await page.getByText('I begin here.').count()).toBe(1);
    expect(await page.getByText('arriving').count()).toBe(0);
  });

  exhaustive(test)(
    'on a phone, a question, a rejection and an approval each take effect',
    async () => {
      const view = { viewport: { width: 390, height: 844 }, colorScheme: 'dark' };
      const { page, see, reach, send, click } = await openRun(
        'asks',
        'pm, approval',
        {
          pm: inTurn(
            [submit({ question: 'Which base?' })],
            [submit({ document: '- AC-1 First draft' })],
            [submit({ document: '- AC-1 Second draft' })],
          ),
        },
        { view },
      );
      await page.getByLabel('Your answer').focus();
      await send('Base ten');
      await reach('Approval');
      await click('Reject…');
      await send('No fractions');
      await see('Second draft');
      await reach('Approval');
      expect(promptsOf('asks', 'pm').at(-1)).toMatch(/Base ten/);
      expect(promptsOf('asks', 'pm').at(-1)).toMatch(/No fractions/);

      const list = await openPage(url, '/', view);
      expect(await list.page.getByRole('article').first().textContent()).toContain('Build asks');
      await list.page.close();
      await click('Approve');
      await page
        .locator('.run-head')
        .getByText(/^(Untested|Red)$/)
        .waitFor();
      for (const tab of ['Activity', 'Documents', 'Changes', 'Evidence']) {
        await page.getByRole('link', { name: tab }).click();
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      }
    },
  );

  exhaustive(test)(
    'a red run shows its failure, and comments on lines become one follow-up',
    async () => {
      const { page, see, reach, send, click } = await openRun(
        'wrong',
        'qa_write, senior_engineer',
        {
          senior_engineer: [
            ...writeAll({ ...calculator.code, 'src/add.js': calculator.wrongAdd }),
            submit(),
          ],
        },
      );
      await reach('Red');
      await page.keyboard.press('4');
      expect(await page.getByLabel('Failing tests').textContent()).toMatch(/AC-1 adds.*-1.*5/s);

      await page.keyboard.press('3');
      await click('Comment on line 1 of src/add.js');
      await send('This subtracts');
      for (const key of [']', 'j', 'c']) await page.keyboard.press(key);
      await send('Name the arguments');
      await page.reload();
      await see('2 comments');
      await click('Send the review…');
      await click('Start the follow-up');
      await see('Address the review of: Build wrong');
      await reach('Green');
      const { prompt } = model.requests.at(-1);
      expect(prompt).toMatch(/src\/add.js, line 1:\n.*a - b.*This subtracts/s);
      expect(prompt).toMatch(/src\/multiply.js, line 1:\n.*Name the arguments/s);
    },
  );

  exhaustive(test)('a run is retried, paused, resumed, cancelled and deleted', async () => {
    const [first, second] = [heldOnce([write('a.txt', 'a\n')]), heldOnce([submit()])];
    const { page, reach, click, see } = await openRun(
      'steered',
      'senior_engineer',
      { senior_engineer: inTurn(first.part, [call('search', { pattern: 'a' })], second.part) },
      { fields: { budget: 0.0001 } },
    );
    await click('Raise the budget…');
    await page.getByLabel('Budget in dollars').fill('20');
    await click('Retry');
    await first.reached;
    await click('Pause');
    await see('Pausing after the calls in flight');
    first.release();
    await reach('Paused');
    await click('Resume');
    await second.reached;

    await click('More actions');
    await click('Cancel the run…');
    await click('Cancel the run');
    await reach('Cancelled');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await click('More actions');
    await click('Delete the run…');
    await click('Delete');
    await page.waitForURL(`${url.origin}/`);
    await page.getByRole('article', { name: 'Build steered' }).waitFor({ state: 'detached' });
    expect((await world.troupe(['status', 'steered'])).exitCode).toBe(2);
  });

  slow(test)('a merge that would touch uncommitted work is refused, with the reason', async () => {
    const { repo, reach, click, page } = await openRun('blocked', 'qa_write, senior_engineer');
    await reach('Green');
    writeFiles(repo, { 'src/add.js': 'mine\n' });
    await click('Merge');
    expect(await page.getByRole('alert').textContent()).toContain('src/add.js');
    expect(git(repo, 'rev-list', '--count', 'main')).toBe('1');
  });

  slow(test)("the evidence shows the product's pages", async () => {
    const { page, reach } = await openRun('rooms', 'qa_write, senior_engineer, deploy_tester', {
      senior_engineer: [...writeAll({ ...calculator.code, ...site }), submit()],
      deploy_tester: smokeCheck(),
    });
    await reach('Green');
    await page.keyboard.press('4');
    const image = page.getByRole('img', { name: `Screenshot of ${home}` });
    const width = await image.evaluate((each) => each.decode().then(() => each.naturalWidth));
    expect(width).toBeGreaterThan(300);
  });

  slow(test)('the builder is one of its pages', async () => {
    const { page, see } = await openPage(url);
    await page.getByRole('link', { name: 'Pipeline' }).click();
    await see('Or begin with a ready-made pipeline');
    expect(await page.getByLabel('Palette').textContent()).toContain('Senior engineer');
  });
});
