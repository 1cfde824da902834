// How soon the builder prints its address, and how soon an edit of a 200-stage pipeline is on the screen.
// Needs Chromium on PATH. Run: node bench/builder.js
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildIfStale } from '../scripts/stale.js';
import { launchBrowser } from '../test/support/chromium.js';
import { median, formatInteger } from './support/table.js';
import { program } from './support/troupe.js';

const starts = 9;
const rounds = 5;
const tenStages = `
  # Plan
  - pm
  - architect
  - qa_write  # red first
  - loop:
      max: 3
      until: APPROVED
      stages:
        - junior_engineer
        - senior_engineer
        - reviewer
  - qa_engineer
  - test_fix
  - deploy_tester
  - summariser
`;

buildIfStale();
const folder = mkdtempSync(join(tmpdir(), 'troupe-bench-'));
try {
  writeFileSync(join(folder, 'pipeline.yaml'), `stages:${tenStages.repeat(20)}`);
  report('Address printed', await timeStarts(), 500);
  report('Edit of 200 stages shown', await timeEdits(), 100);
} finally {
  rmSync(folder, { recursive: true });
}

async function start() {
  const child = spawn(process.execPath, [program, 'builder', '--no-open'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output] = await once(child.stdout, 'data');
  return { child, url: /http\S+/.exec(output)[0] };
}

async function timeStarts() {
  const times = [];
  while (times.length < starts) {
    const began = performance.now();
    const { child } = await start();
    times.push(performance.now() - began);
    child.kill();
    await once(child, 'exit');
  }
  return times;
}

async function timeEdits() {
  const { child, url } = await start();
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    const times = [];
    for (let round = 0; round < rounds; round++) {
      // At the top, where an edit shifts every other block and every line of the YAML.
      for (const name of [
        'Duplicate pm',
        'Move down architect',
        'Move up architect',
        'Remove pm',
      ]) {
        times.push(await page.locator(`button[aria-label="${name}"]`).first().evaluate(timeClick));
      }
    }
    return times;
  } finally {
    await browser.close();
    child.kill();
  }
}

/** Runs in the page: from the click to the end of the frame that shows it. */
async function timeClick(button) {
  const yaml = document.querySelector('pre');
  const before = yaml.textContent;
  await new Promise((resolve) => setTimeout(resolve, 200));
  const began = performance.now();
  button.click();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const time = performance.now() - began;
  if (yaml.textContent === before) throw new Error('The edit did not show.');
  return time;
}

function report(what, times, target) {
  const slowest = formatInteger(Math.max(...times));
  console.log(
    `${what}: median ${formatInteger(median(times))} ms, slowest ${slowest} ms of ${times.length} (target ${target} ms)`,
  );
}
