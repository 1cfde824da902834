// How soon `--detach` returns, how soon the dashboard shows a change, and how soon it is usable with
// 1,000 runs or a diff of 20,000 lines.
// Needs Chromium on PATH. Run: node bench/dashboard.js
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import pLimit from 'p-limit';
import { launchBrowser } from '../test/support/chromium.js';
import { formatInteger, median, printTable } from './support/table.js';
import { importSupport } from './support/test-helpers.js';

const { readServerRecord } = await importSupport('crashes');
const { submit, writeAll } = await importSupport('model-server');
const { calculator, team } = await importSupport('team');
const { createWorld } = await importSupport('troupe');

const runCount = 1000;
const diffFiles = 40;
const linesInFile = 500;
const samples = 9;

const rows = [['Measure', 'Median ms', 'Slowest ms', 'Target ms', 'Load']];
const world = createWorld();
const browser = await launchBrowser();
/** Answers the call that the run `live` is waiting on. */
let nextCall = createSignal();
try {
  const cwd = world.repository(calculator.manifest);
  const model = await world.model(answer);
  const run = (id, ...args) => world.troupe(['run', id, '--id', id, ...args], { cwd, model });
  await timeDetach('cold', run);
  await timeDetach('warm', run);
  assert.equal((await run('small')).exitCode, 0);
  assert.equal((await run('large', '--mode', 'quick')).exitCode, 0);
  await copyRun('small', runCount - 3 - 2 * samples);
  await run('live', '--mode', 'quick', '--detach');
  await nextCall.promise;

  const began = performance.now();
  const [output] = await once(
    world.start(['dashboard', '--no-open'], { cwd, model }).stdout,
    'data',
  );
  const url = new URL(/http\S+/.exec(output)[0]);
  const first = await openPage(url, '/', '.run-row');
  report('From the command to the list', [performance.now() - began]);
  await first.getByRole('heading', { name: `Ready to merge 100` }).waitFor();
  await first.close();

  await timeLoads('List of 1,000 runs, in a new tab', url, '/', '.run-row');
  await timeLoads(
    'Diff of 20,000 lines, in a new tab',
    url,
    '/runs/large/changes',
    '.diff .hljs-keyword',
  );
  await timeActivity(url);
  await timeList(url);
  await world.troupe(['cancel', 'live']);
  printTable(rows);
} finally {
  await browser.close();
  await world.close();
}

function createSignal() {
  let resolve;
  const promise = new Promise((given) => (resolve = given));
  return { promise, resolve };
}

function answer(request) {
  if (request.run === 'live') return new Promise((reply) => nextCall.resolve(reply));
  if (request.run !== 'large' || request.stage !== 'senior_engineer') return team()(request);
  const line = (_, n) =>
    `export const scale${n} = (value) => Math.round(value * ${n}); // rounded\n`;
  const text = Array.from({ length: linesInFile }, line).join('');
  const files = Array.from({ length: diffFiles }, (_, n) => [`src/scales${n}.js`, text]);
  return [...writeAll({ ...calculator.code, ...Object.fromEntries(files) }), submit()];
}

/** `server` says whether Temporal is already running. */
async function timeDetach(server, run) {
  const times = [];
  while (times.length < samples) {
    const id = `${server}-${times.length}`;
    if (server === 'cold') await world.troupe(['server', 'stop']);
    const began = performance.now();
    assert.equal((await run(id, '--mode', 'quick', '--detach')).exitCode, 0);
    times.push(performance.now() - began);
    await world.troupe(['resume', id]);
  }
  report(`\`run --detach\`, server ${server}`, times, 1000);
}

/** Makes finished runs, each with a copy of this one's memo and a link to its folder. */
async function copyRun(original, count) {
  const address = `127.0.0.1:${readServerRecord(world).port}`;
  const client = new Client({ connection: await Connection.connect({ address }) });
  const { type, memo } = await client.workflow.getHandle(original).describe();
  const ids = Array.from({ length: count }, (_, n) => `copy-${n}`);
  const limit = pLimit(20);
  const makeCopy = async (id) => {
    symlinkSync(original, join(world.home, 'runs', id));
    const copy = await client.workflow.start(type, {
      workflowId: id,
      taskQueue: `troupe-run-${id}`,
      memo: { ...memo, troupe: { ...memo.troupe, id, title: id } },
    });
    await copy.terminate();
  };
  await Promise.all(ids.map((id) => limit(makeCopy, id)));
  await client.connection.close();
}

/** Opens a tab with an empty cache, and waits until `selector` is on the screen. */
async function openPage(url, path, selector) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${url.origin}${path}${url.search}`, { waitUntil: 'commit' });
  page.shownAfter = await page.evaluate(waitInPage, { selector, text: '' });
  return page;
}

/** Runs in the page. Returns the time from the start of its load to the frame that shows the text. */
async function waitInPage({ selector, text }) {
  const isShown = (each) =>
    each.textContent.includes(text) && each.checkVisibility({ visibilityProperty: true });
  const deadline = performance.now() + 20_000;
  while (![...document.querySelectorAll(selector)].some(isShown)) {
    if (performance.now() > deadline) throw new Error(`No ${selector} shows '${text}'.`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now();
}

async function timeLoads(what, ...place) {
  const times = [];
  while (times.length < samples) {
    const page = await openPage(...place);
    times.push(page.shownAfter);
    await page.close();
  }
  report(what, times, 1000);
}

/** `change` makes a change and returns the text that shows it. */
async function timeChanges(what, page, selector, change) {
  const times = [];
  while (times.length < samples) {
    // Each sample falls at another point between two polls.
    await sleep(1000 + 37 * times.length);
    const text = await change(times.length);
    const began = performance.now();
    await page.evaluate(waitInPage, { selector, text });
    times.push(performance.now() - began);
  }
  await page.close();
  report(what, times, 500);
}

async function timeActivity(url) {
  const page = await openPage(url, '/runs/live/activity', '.feed-entry');
  await timeChanges("From a model's reply to its text", page, '.feed-entry', async (n) => {
    const reply = await nextCall.promise;
    nextCall = createSignal();
    const text = `Step number ${n}.`;
    reply({ text, calls: [{ name: 'search', arguments: { pattern: `name${n}` } }] });
    return text;
  });
}

/** The run pauses when its call in flight returns. */
async function timeList(url) {
  const page = await openPage(url, '/', '.run-row');
  const act = (kind) =>
    fetch(`${url.origin}/api/runs/live`, {
      method: 'POST',
      headers: { authorization: `Bearer ${url.searchParams.get('token')}` },
      body: JSON.stringify({ kind }),
    });
  await timeChanges(
    'From a reply to the pause that follows, in the list',
    page,
    '.run-row',
    async (n) => {
      if (n > 0) await act('resume');
      const reply = await nextCall.promise;
      nextCall = createSignal();
      await page.getByText('Paused', { exact: true }).waitFor({ state: 'detached' });
      await act('pause');
      await sleep(1000 + 37 * n);
      reply([{ name: 'search', arguments: { pattern: `other${n}` } }]);
      return 'Paused';
    },
  );
}

function report(what, times, target = '-') {
  const figures = [median(times), Math.max(...times)].map(formatInteger);
  console.error(`${what}: ${figures.join(', ')}`);
  rows.push([what, ...figures, target, loadavg()[0].toFixed(1)]);
}
