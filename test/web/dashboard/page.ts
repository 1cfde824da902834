import { once } from 'node:events';
import { launchBrowser } from '../../support/browser.ts';

let browser;
const errors = [];
afterEach(async () => {
  await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
  expect(errors.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

/** Starts `troupe dashboard`. `options` are those of `world.start`. */
export async function startDashboard(world, options) {
  const command = world.start(['dashboard', '--no-open'], options);
  const [output] = await once(command.stdout, 'data');
  return { command, url: new URL(/http\S+/.exec(output)[0]) };
}

/** Any error in the page, or breach of its security policy, fails the test. */
export async function openPage(url, path = '/', options = {}) {
  browser ??= await launchBrowser();
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    ...options,
  });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()),
  );
  await page.goto(`${url.origin}${path}${url.search}`);
  return {
    page,
    click: (name) => page.getByRole('button', { name, exact: true }).click(),
    see: (text) => page.getByText(text).first().waitFor(),
    /** Waits until the run's header says this, as in `Green`. */
    reach: (label) => page.locator('.run-head').getByText(label, { exact: true }).waitFor(),
    /** Fills in the field that has the focus, and sends its form. */
    async send(text) {
      await page.locator('textarea:focus').fill(text);
      await page.keyboard.press('Control+Enter');
    },
  };
}
