import { describeInBrowser } from '../../support/browser.ts';
import { slow } from '../../support/slow.ts';
import { openBuilder } from './page.ts';

const open = (text) => openBuilder({ 'pipeline.yaml': text });
const loop =
  'stages:\n  - senior_engineer\n  - loop:\n      max: "3"\n      until: APPROVED\n      stages:\n        - reviewer\n';

describeInBrowser('in everyday use, the builder', () => {
  test('warns on both blocks when the engineer comes before the architect', async () => {
    const { page, canvas } = await open('stages: [senior_engineer, architect]\n');
    expect(await canvas.getByText("runs before 'architect'").count()).toBe(2);
    await page.getByText('Valid, with 2 warnings').waitFor();
  });

  slow(test)(
    "asks before it saves over an editor's change, also after Load and Undo, and marks that change",
    async () => {
      const { page, button, inPalette, write, read } = await open('stages:\n  - pm\n');
      await inPalette('architect').click();
      write('pipeline.yaml', 'stages:\n  - pm\n  - qa_planner\n');
      await button('Load').click();
      await page.getByText('Loaded pipeline.yaml').waitFor();
      await button('Undo').click();
      await button('Save').click();
      expect(await page.getByRole('dialog').locator('mark').textContent()).toBe('  - qa_planner\n');
      expect(read()).toContain('qa_planner');
    },
  );

  test('changes a quoted max, which the wheel then leaves alone; and undoing a move keeps the focus', async () => {
    const { page, block, stages } = await open(loop);
    await block('Loop').click();
    await page.getByLabel('max').fill('5');
    await page.getByLabel('max').hover();
    await page.mouse.wheel(0, 300);
    await page.waitForFunction(() => document.activeElement.id !== 'loop-max');
    expect((await stages())[1].loop.max).toBe(5);

    await block('reviewer').press('Alt+ArrowDown');
    await page.keyboard.press('Control+z');
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('reviewer');
  });

  test('removes one stage on a double click, keeps a commented-out one, and adds what was searched for', async () => {
    const { page, button, yaml } = await open(
      'stages:\n  - lead\n  # - approval\n  # Designs\n  - architect\n  - qa_planner\n',
    );
    await button('Remove architect').dblclick();
    for (const key of ['/', 'p', 'm', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    expect(await yaml()).toBe('stages:\n  - lead\n  # - approval\n  - qa_planner\n  - pm\n');
  });

  slow(test)('follows stage files and the file in effect, and keeps unsaved work', async () => {
    const { page, inPalette, write, stages } = await open('stages: [pm]\n');
    await inPalette('architect').click();
    write('.troupe/stages/size.md', '---\ncommand: make size\n---\n');
    write('.troupe/stages/broken.md', '---\nkind: nonsense\n---\n');
    await inPalette('size').waitFor();
    await page.getByRole('heading', { name: /\d problem/ }).waitFor();
    write('.troupe/pipeline.yaml', 'stages: [lead]\n');
    await page.getByText('.troupe/pipeline.yaml is now the pipeline in effect').waitFor();
    expect(await stages()).toEqual(['pm', 'architect']);
  });

  test("scrolls to an error far down, and at a phone's width shows the file's name and whole titles", async () => {
    const { page, block } = await open(
      `stages:\n${'  # A note\n'.repeat(200)}  - pm\n  - nonsense\n`,
    );
    const line = await page.locator('.line.has-error').boundingBox();
    expect(line.y).toBeLessThan(800);

    await page.setViewportSize({ width: 390, height: 800 });
    expect(
      (await page.getByText('pipeline.yaml', { exact: true }).boundingBox()).width,
    ).toBeGreaterThan(80);
    const [title, actions] = await Promise.all(
      ['.title', '.actions'].map((part) => block('pm').locator(part).boundingBox()),
    );
    expect(actions.y).toBeGreaterThanOrEqual(title.y + title.height);
  });
});
