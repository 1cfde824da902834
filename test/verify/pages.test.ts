import { getImages } from '../../src/models/message.ts';
import { describeInBrowser } from '../support/browser.ts';
import { useEngine } from '../support/engine.ts';
import { submit, write, writeAll } from '../support/model-server.ts';
import { formatPage, home, site, smokeCheck } from '../support/site.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, team } from '../support/team.ts';

const engine = useEngine();
const files = { ...calculator.manifest, ...calculator.tests, ...calculator.code };

function build(script, agents = {}, later = []) {
  const senior_engineer = [...writeAll({ ...site, 'index.html': formatPage(script) }), submit()];
  return engine.run(team({ senior_engineer, deploy_tester: smokeCheck(), ...agents }), {
    stages: ['senior_engineer', 'deploy_tester', ...later],
    files,
  });
}

describeInBrowser('the smoke check of pages', () => {
  exhaustive(test)('an error goes to the fixer, and the reviewer sees the fixed page', async () => {
    // Neither a visitor who is not signed in nor a missing network is the page's fault.
    const sound = formatPage('fetch("/me"); new Image().src = "http://images.invalid/a.png"');
    const run = await build(
      'rooms.map(String)',
      { deploy_fix: [write('index.html', sound), submit()] },
      ['deploy_fix', 'reviewer'],
    );

    expect(run.reasons).toEqual([]);
    expect(run.warnings).toEqual([]);
    expect(run.asked('deploy_fix')[0].prompt).toContain('ReferenceError: rooms is not defined');
    expect(run.outcome).toBe('green');
    expect(getImages(run.asked('reviewer')[0].messages[0].parts)).toHaveLength(1);
    expect(run.report()).toMatch(/with no error.*screenshots\/1-home\.png.*images\.invalid/);
    expect(run.product).toEqual({ start: 'node server.cjs', pages: [home] });
  });

  slow(test)('a console error, or a page that is missing, makes the run red', async () => {
    const deploy_tester = smokeCheck({ start: 'node server.cjs', pages: [home, `${home}admin`] });
    const run = await build('console.error("No rooms")', { deploy_tester });

    expect(run.outcome).toBe('red');
    expect(run.reasons).toEqual([
      expect.stringContaining(`The page ${home} has an error: No rooms`),
      expect.stringMatching(/admin has an error: .*404/),
    ]);
  });
});

test('a start command that does not work makes the run red', async () => {
  const run = await build('', {
    deploy_tester: smokeCheck({ start: 'node app.js', pages: [home] }),
  });

  expect(run.reasons).toEqual(['The start command `node app.js` ended with exit code 1']);
});

test('a writer who names no page is asked once, and then the run warns', async () => {
  const run = await build('', { deploy_tester: smokeCheck({}) });

  expect(run.asked('deploy_tester')).toHaveLength(2);
  expect(run.outcome).toBe('green');
  expect(run.warnings).toEqual([expect.stringContaining('No page was opened')]);
});
