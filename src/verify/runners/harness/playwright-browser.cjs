/* eslint-disable @typescript-eslint/no-require-imports */
// Preloaded into Playwright's workers. Playwright's own browsers are not in the sandbox, so this
// makes it start the machine's Chromium.
const { existsSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { stopPreloading } = require('./record.cjs');

const names = ['chromium', 'chromium-browser', 'google-chrome'];

stopPreloading('playwright-browser.cjs');
if (/\/playwright\/lib\//.test(process.argv[1] ?? '')) {
  const { chromium } = createRequire(process.argv[1])('playwright-core');
  const executablePath = process.env.PATH.split(':')
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  const { launch } = chromium;
  if (executablePath && !existsSync(chromium.executablePath()))
    chromium.launch = (options) => launch.call(chromium, { executablePath, ...options });
}
