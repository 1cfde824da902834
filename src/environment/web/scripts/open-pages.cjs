/* eslint-disable @typescript-eslint/no-require-imports */
// Opens the pages that request.json lists, and writes result.json and a screenshot of each.
const { readFileSync, writeFileSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const { playwright, executablePath, visits } = JSON.parse(readFileSync('request.json', 'utf8'));
const { chromium } = require(playwright);

const loopback = ['localhost', '127.0.0.1', '[::1]'];
const maxHeight = 2400;
const maxAttempts = 3;

const isOutside = (url) => /^(http|ws)s?:/.test(url) && !loopback.includes(new URL(url).hostname);

/** Whether a console message is about a request that also fails for a sound page. */
function isExpected(text, url) {
  if (/^WebSocket connection to /.test(text)) return isOutside(/'(.*?)'/.exec(text)?.[1] ?? '');
  if (!text.startsWith('Failed to load resource')) return false;
  return isOutside(url) || url.endsWith('/favicon.ico') || /status of 401/.test(text);
}

async function visit(browser, { url, width = 1280, script }, file) {
  const context = await browser.newContext({ viewport: { width, height: 800 } });
  const [errors, blocked] = [new Set(), new Set()];
  let hasServerError = false;
  await context.route(
    ({ href }) => isOutside(href),
    (route) => {
      blocked.add(new URL(route.request().url()).host);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on('pageerror', (error) =>
    errors.add(`Uncaught ${(error.stack || error.message).split('\n', 3).join('\n')}`),
  );
  page.on('console', (message) => {
    const [text, source] = [message.text(), message.location().url];
    if (['error', 'assert'].includes(message.type()) && !isExpected(text, source))
      errors.add(source ? `${text} (${source})` : text);
  });
  page.on('response', (response) => (hasServerError ||= response.status() >= 500));
  const note = (error) => void errors.add(String(error?.message ?? error));
  // A page that polls is never idle.
  const settle = () => page.waitForLoadState('networkidle', { timeout: 5000 }).catch(() => {});

  try {
    const response = await page.goto(url, { timeout: 60_000 });
    if (response?.status() >= 400) note(`The page answered with status ${response.status()}`);
    await settle();
    if (script) {
      page.setDefaultTimeout(10_000);
      await new (async () => {}).constructor('page', script)(page);
      await sleep(500);
    }
  } catch (error) {
    note(error);
  }
  const clip = { x: 0, y: 0, width, height: maxHeight };
  await page.screenshot({ path: file, fullPage: true, clip, timeout: 30_000 }).catch(note);
  const outline = await page
    .locator(':root')
    .ariaSnapshot({ timeout: 10_000 })
    .catch(() => '');
  const seen = { errors: [...errors], blocked: [...blocked], outline, hasServerError };
  await context.close();
  return seen;
}

async function main() {
  // A browser that does not start leaves the pages unchecked, so one failure is not believed.
  const launch = () => chromium.launch({ executablePath });
  const browser = await launch().catch(launch);
  writeFileSync('launched', '');
  const results = [];
  for (const [index, each] of visits.entries()) {
    let seen = await visit(browser, each, `${index}.png`);
    // A development server answers before the API behind it has started.
    for (let tried = 1; seen.hasServerError && !each.script && tried < maxAttempts; tried++) {
      await sleep(1500);
      seen = await visit(browser, each, `${index}.png`);
    }
    results.push(seen);
    writeFileSync('result.json', JSON.stringify(results));
  }
  await browser.close();
}

main().catch((error) => {
  process.stderr.write(`${error.message}\n`);
  process.exit(1);
});
