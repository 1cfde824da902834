import { execFileSync } from 'node:child_process';
import { getImages } from '../../src/models/message.ts';
import { describeInBrowser } from '../support/browser.ts';
import { useEngine } from '../support/engine.ts';
import { call, shell, submit, write } from '../support/model-server.ts';
import { formatPage, home, site } from '../support/site.ts';
import { exhaustive, slow } from '../support/slow.ts';

const engine = useEngine();
const serve = (command = 'node server.cjs') => call('serve', { command, ports: [4310] });
const get = (path) => shell(`curl -sS ${home}${path}`);

/** Has an engineer make one call in each reply. `results` are their texts. */
async function work(...calls) {
  const done = [write('notes.md', 'Done\n'), submit()];
  const run = await engine.run(({ turn }) => (calls[turn] ? [calls[turn]] : done), {
    stages: ['senior_engineer'],
    files: site,
  });
  return { ...run, results: run.requests.slice(1).map(({ last }) => last) };
}

test('a server lasts between commands, follows edits, and ends with the task', async () => {
  const marker = `marker-${process.pid}-web`;
  const { results, files } = await work(
    serve(`echo x > data.db; node server.cjs ${marker}`),
    shell(`curl -sS -o saved.log ${home}count; wait`),
    get('count'),
    write('index.html', 'New page'),
    get(''),
  );

  expect(results[0]).toContain('Serving');
  expect(results[2]).toContain('count 2');
  expect(results[4]).toMatch(/restarted.*\nNew page/);
  expect(files()).not.toContain('data.db');
  expect(execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' })).not.toContain(marker);
});

slow(test)(
  'a server that an edit breaks says why, comes back with the fix, and can be stopped',
  async () => {
    const { results } = await work(
      serve('echo No such database; exit 3'),
      call('serve', { command: 'node server.cjs' }),
      serve(),
      shell('mv index.html away.html'),
      shell('mv away.html index.html'),
      get('count'),
      call('serve', {}),
      get('count'),
    );

    expect(results[0]).toMatch(/No such database\s+\[The server ended with exit code 3]/);
    expect(results[1]).toContain('Give the `ports`');
    expect(results[4]).toMatch(/Your server ended with exit code 1[^]*ENOENT/);
    expect(results[5]).toContain('count 1');
    expect(results[7]).toContain('[Exit code 7]');
  },
);

describeInBrowser('look', () => {
  slow(test)('shows a page after a script, with its errors', async () => {
    const { results, requests } = await work(
      call('look', { url: home }),
      call('look', { url: 'file:///index.html' }),
      write('index.html', formatPage('console.error("No rooms")')),
      serve(),
      call('look', { url: home, width: 400, script: "await page.click('text=Book')" }),
    );
    const [image] = getImages(requests.at(-1).messages.at(-1).parts);

    expect(results[0]).toContain('No server is running');
    expect(results[1]).toContain('Expected an address such as');
    expect(results[4]).toContain('- No rooms');
    expect(results[4]).toContain('button "Booked"');
    expect(Buffer.from(image.data, 'base64').readUInt32BE(16)).toBe(400);
  });
});

exhaustive(test)(
  'a new project that was tried out is delivered with a lockfile, and without its output',
  async () => {
    const manifest = { private: true, dependencies: { ms: '2.1.3' } };
    const reply = [
      write('package.json', JSON.stringify(manifest)),
      write('build.sh', 'mkdir dist; echo page > dist/index.html; echo rows > rooms.db\n'),
      shell('sh build.sh'),
      submit(),
    ];
    const run = await engine.run(() => reply, { stages: ['senior_engineer'] });

    expect(run.requests).toHaveLength(1);
    expect(run.files()).toEqual(['.gitignore', 'build.sh', 'package-lock.json', 'package.json']);
    expect(run.file('package-lock.json')).toContain('https://registry.npmjs.org/ms/-/ms-2.1.3.tgz');
  },
);

describeInBrowser("an agent's own Playwright tests", () => {
  exhaustive(test)("use the machine's Chromium", async () => {
    const manifest = {
      scripts: { e2e: 'playwright test' },
      devDependencies: { '@playwright/test': '^1.56.0' },
    };
    const spec = `const { test } = require('@playwright/test');
test('opens a page', ({ page }) => page.setContent('Rooms'));\n`;
    const { results } = await work(
      write('package.json', JSON.stringify(manifest)),
      shell(`cat > page.spec.js <<'END'\n${spec}END\nnpm run e2e; rm -r page.spec.js test-results`),
    );

    expect(results[1]).toContain('1 passed');
  });
});
