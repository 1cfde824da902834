import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

const { on, jobs } = parse(
  readFileSync(new URL('../../examples/github-actions/troupe.yml', import.meta.url), 'utf8'),
);
const listEvents = (job) => Object.keys(on).filter((event) => job.if.includes(`== '${event}'`));

test('the example works only on events whose cache can be saved, and the others start such a run', () => {
  expect(listEvents(jobs.watch)).toEqual(['schedule', 'workflow_dispatch']);
  expect(listEvents(jobs.dispatch)).toEqual(['issues', 'issue_comment']);
  expect(jobs.dispatch.steps).toMatchObject([{ run: expect.stringMatching(/^gh workflow run /) }]);
});
