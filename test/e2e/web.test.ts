import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describeInBrowser } from '../support/browser.ts';
import { call, shell, submit, writeAll } from '../support/model-server.ts';
import { home, site, smokeCheck } from '../support/site.ts';
import { exhaustive } from '../support/slow.ts';
import { calculator, team } from '../support/team.ts';
import { useWorld } from '../support/troupe.ts';
import { until } from '../support/waiting.ts';

const world = useWorld();
const marker = `marker-${process.pid}-crash`;
const isServing = () =>
  execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).includes(marker);

describeInBrowser('a product with pages', () => {
  exhaustive(test)(
    "a crash ends an agent's server, a resume brings it back, and the ending shows the product",
    async () => {
      const cwd = world.repository({
        ...calculator.manifest,
        ...calculator.tests,
        ...calculator.code,
        'pipeline.yaml': JSON.stringify({ stages: ['senior_engineer', 'deploy_tester'] }),
      });
      const serve = call('serve', { command: `node server.cjs ${marker}`, ports: [4310] });
      const replies = [[...writeAll(site), serve], [shell(`curl -sS ${home}count`)], [submit()]];
      let hasCrashed = false;
      const model = await world.model(
        team({
          senior_engineer: ({ turn }) => (turn === 0 || hasCrashed ? replies[turn] : undefined),
          deploy_tester: smokeCheck(),
        }),
      );
      const hasSnapshot = async () =>
        execFileSync('git', ['log', '--all', '--format=%B'], {
          cwd: `${world.home}/runs/rooms/store.git`,
        }).includes('"kind":"snapshot"');

      const first = world.start(['run', 'Book rooms', '--id', 'rooms'], { cwd, model });
      await until(() => model.requests.length === 2 && hasSnapshot());
      expect(isServing()).toBe(true);
      first.kill('SIGKILL');
      await until(() => !isServing());
      hasCrashed = true;
      const { stdout, stderr } = await world.troupe(['resume', 'rooms'], { cwd, model });
      const { status } = await world.troupe(['status', 'rooms', '--json']);

      expect(model.requests[3].last).toContain('count 1');
      expect(status.outcome).toBe('green');
      expect(stdout + stderr).toMatch(
        /Start it, once installed +node server\.cjs\n +Then open +http/,
      );
      expect(readFileSync(status.screenshots[0], 'latin1').slice(1, 4)).toBe('PNG');
    },
  );
});
