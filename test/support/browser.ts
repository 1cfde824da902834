import { chromiumPath } from './chromium.js';

export { launchBrowser } from './chromium.js';

/** `describe`, but skipped where there is no Chromium. */
export const describeInBrowser = chromiumPath ? describe : describe.skip;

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
