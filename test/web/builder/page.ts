import { parse } from 'yaml';
import { launchBrowser } from '../../support/browser.ts';
import { afterThisTest, serveProject } from './project.ts';

let browser;
afterAll(() => browser?.close());

/** The builder on a new project that holds `files`. */
export async function openBuilder(files) {
  const project = await serveProject(files);
  return { ...project, ...(await openPage(project.url)) };
}

/** Any error in the page, or breach of its security policy, fails the test. */
export async function openPage(url) {
  browser ??= await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()),
  );
  afterThisTest(async () => {
    await page.context().close();
    expect(errors).toEqual([]);
  });

  await page.goto(url);
  const canvas = page.getByRole('main');
  await canvas.waitFor();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const yaml = () => page.getByRole('region', { name: 'YAML' }).textContent();
  return {
    page,
    canvas,
    button,
    yaml,
    stages: async () => parse(await yaml()).stages,
    inPalette: (name) =>
      page.getByLabel('Palette').locator('button', { has: page.getByText(name, { exact: true }) }),
    block: (name) => canvas.getByRole('group', { name, exact: true }),
    saved: () => page.getByText('Saved pipeline.yaml').waitFor(),
  };
}
