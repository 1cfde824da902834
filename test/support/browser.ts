import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
const executablePath = [...onPath, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find((path) => existsSync(path));

/** `describe`, but skipped where there is no Chromium. */
export function describeInBrowser(title, body) {
  if (executablePath) describe(title, body);
  else describe.skip(`${title} (no Chromium on PATH)`, body);
}

export function launchBrowser() {
  return chromium.launch({ executablePath });
}

/** Presses the mouse on `source`, carries it to `target` and lets go. `height` says where on the target: 0 is its top, 1 its bottom. */
export async function drag(page, source, target, height = 0.5) {
  await source.scrollIntoViewIfNeeded();
  await target.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const [from, to] = [await source.boundingBox(), await target.boundingBox()];
  await page.mouse.move(from.x + 24, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width / 2, to.y + to.height * height, { steps: 3 });
  await page.mouse.up();
}
