/* eslint-disable @typescript-eslint/no-require-imports */
// Preloaded into Playwright's workers.
const { lendToPlaywright } = require('./chromium.cjs');
const { stopPreloading } = require('./record.cjs');

stopPreloading('playwright-browser.cjs');
if (/\/playwright\/lib\//.test(process.argv[1] ?? ''))
  lendToPlaywright(process.argv[1], 'playwright-core');
