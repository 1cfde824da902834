/* eslint-disable @typescript-eslint/no-require-imports */
// The browsers that test tools download are not in the sandbox, so they are lent the machine's Chromium.
const { existsSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');

const names = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium() {
  return process.env.PATH.split(':')
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** `from` is a file that can load the package `name`. */
function lendToPlaywright(from, name) {
  const { chromium } = createRequire(from)(name);
  const executablePath = findChromium();
  const { launch } = chromium;
  if (executablePath && !existsSync(chromium.executablePath()))
    chromium.launch = (options) => launch.call(chromium, { executablePath, ...options });
}

/** Chromium's own sandbox cannot start inside troupe's. Playwright turns it off by itself. */
function lendToKarma() {
  const found = findChromium();
  if (!found) return;
  const program = join(__dirname, 'start-chromium');
  const path = `'${found.replaceAll("'", "'\\''")}'`;
  writeFileSync(program, `#!/bin/sh\nexec ${path} --no-sandbox "$@"\n`, { mode: 0o755 });
  process.env.CHROME_BIN ??= program;
  process.env.CHROMIUM_BIN ??= program;
}

module.exports = { lendToKarma, lendToPlaywright };
