import { describeInBrowser, drag } from '../../support/browser.ts';
import { slow } from '../../support/slow.ts';
import { openBuilder } from './page.ts';

const loopOf = (stages, max = 3) => ({ loop: { max, until: 'APPROVED', stages } });
const handWritten = `# Ours
owner: &owner "platform"
stages:
  - pm  # first
  # the coder
  - senior_engineer
  - loop:
      max: 3
      until: APPROVED
      stages:
        - reviewer
`.replaceAll('\n', '\r\n');

describeInBrowser('the canvas', () => {
  slow(test)(
    'drags blocks into, out of and past loops, and undoes it all to the same bytes',
    async () => {
      const { page, block, button, inPalette, stages, yaml, read, saved } = await openBuilder({
        'pipeline.yaml': handWritten,
      });
      await drag(page, block('senior_engineer'), block('reviewer'), 0.2);
      expect(await yaml()).toContain(
        '      stages:\n        # the coder\n        - senior_engineer\n        - reviewer\n',
      );
      await drag(page, block('reviewer'), page.getByText('Drop a stage here'));
      await drag(page, block('Loop'), block('pm'), 0.2);
      expect(await stages()).toEqual([loopOf(['senior_engineer']), 'pm', 'reviewer']);

      await drag(page, block('Loop'), block('senior_engineer'));
      await drag(page, block('pm'), inPalette('architect'));
      expect(await stages()).toEqual([loopOf(['senior_engineer']), 'pm', 'reviewer']);

      await page.keyboard.press('Control+z');
      await button('Redo').click();
      expect(await stages()).toEqual([loopOf(['senior_engineer']), 'pm', 'reviewer']);
      for (let edits = 3; edits > 0; edits--) await button('Undo').click();
      await button('Save').click();
      await saved();
      expect(read()).toBe(handWritten);
    },
  );

  test('puts stages in parallel, and a loop never among them', async () => {
    const { page, block, inPalette, stages } = await openBuilder({
      'pipeline.yaml': 'stages: [senior_engineer]\n',
    });
    for (const name of ['Parallel', 'reviewer']) await inPalette(name).click();
    await inPalette('test_runner').dragTo(block('reviewer'), { targetPosition: { x: 20, y: 20 } });
    await drag(page, inPalette('Loop'), block('Parallel'));
    expect(await stages()).toEqual([
      'senior_engineer',
      loopOf([]),
      { parallel: { stages: ['test_runner', 'reviewer'] } },
    ]);
  });

  slow(test)('moves, duplicates and removes by keyboard and by button', async () => {
    const { page, block, button, stages } = await openBuilder({ 'pipeline.yaml': handWritten });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return stages();
    };
    await block('pm').focus();
    expect(await press('Space', 'ArrowDown', 'Escape')).toEqual([
      'pm',
      'senior_engineer',
      loopOf(['reviewer']),
    ]);
    expect(await press('ArrowDown', 'Space', 'ArrowDown', 'ArrowDown', 'Space')).toEqual([
      'pm',
      loopOf(['reviewer', 'senior_engineer']),
    ]);
    expect(await page.getByRole('status').last().textContent()).toBe(
      'Moved senior_engineer to position 2 in the loop at position 2.',
    );
    expect(await press('Alt+ArrowDown', 'Control+d')).toEqual([
      'pm',
      loopOf(['reviewer']),
      'senior_engineer',
      'senior_engineer',
    ]);
    expect(await press('Delete', 'Delete')).toEqual(['pm', loopOf(['reviewer'])]);

    for (const name of ['Move up Loop', 'Remove pm', 'Duplicate Loop']) await button(name).click();
    expect(await stages()).toEqual([loopOf(['reviewer']), loopOf(['reviewer'])]);
  });

  slow(test)('lets go of a dragged block when an undo changes the pipeline under it', async () => {
    const { page, block, button, stages } = await openBuilder({
      'pipeline.yaml': 'stages: [pm, architect, qa_write]\n',
    });
    await button('Remove pm').click();
    await block('qa_write').hover();
    await page.mouse.down();
    const { x, y } = await block('architect').boundingBox();
    await page.mouse.move(x + 20, y, { steps: 3 });
    await page.locator('.drag-preview').waitFor();
    await page.keyboard.press('Control+z');
    await page.mouse.up();
    expect(await stages()).toEqual(['pm', 'architect', 'qa_write']);
  });

  slow(test)(
    'shows the added author and the stage runs, and marks the block with the problem',
    async () => {
      const { page, canvas, block, button, read } = await openBuilder({
        'pipeline.yaml': handWritten,
      });
      expect(await canvas.locator('.loop .added').innerText()).toContain('senior_engineer');
      await block('Loop').click();
      await page.getByLabel('max', { exact: true }).fill('10');
      expect(await page.getByText('stage runs at').allTextContents()).toEqual([
        '3 stage runs at least',
        '22 stage runs at most',
      ]);

      await page.getByLabel('until', { exact: true }).selectOption('NEEDS_REVISION');
      expect(await canvas.locator('[aria-invalid]').getAttribute('aria-label')).toBe('Loop');
      await button('Save').click();
      expect(await page.getByRole('alert').textContent()).toContain(
        'Not saved. No stage in this loop can give NEEDS_REVISION',
      );
      expect(read()).toBe(handWritten);
    },
  );

  test('searches the palette, and shows text from files as text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const { page, block } = await openBuilder({
      'pipeline.yaml': `stages:\n  - ${markup}\n`,
      '.troupe/stages/notes.md': `---\nkind: document\ndescription: ${markup}\n---\nWrite notes.\n`,
    });
    await page.getByRole('searchbox').fill('NOTES');
    const shown = await page.getByLabel('Palette').getByRole('button').allTextContents();
    expect(shown).toEqual([
      expect.stringContaining('Loop'),
      expect.stringContaining('Parallel'),
      expect.stringContaining(markup),
    ]);
    expect(await block(markup).innerText()).toBe(markup);
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });
});

describeInBrowser('saving and loading', () => {
  slow(test)('lets the user choose when the file has changed on disk', async () => {
    const { page, button, inPalette, stages, read, write, saved } = await openBuilder({
      'pipeline.yaml': 'stages: [pm]\n',
    });
    await inPalette('architect').click();
    write('pipeline.yaml', 'stages: [qa_write]\n');
    await button('Save').click();
    await button('Load from disk').click();
    await page.getByText('Loaded pipeline.yaml').waitFor();
    expect([await stages(), read()]).toEqual([['qa_write'], 'stages: [qa_write]\n']);

    await button('Undo').click();
    write('pipeline.yaml', 'stages: [summariser]\n');
    await button('Save').click();
    await button('Overwrite').click();
    await saved();
    expect(read()).toBe('stages: [pm, architect]\n');
  });

  slow(test)('shows the error of a broken file, and asks before replacing it', async () => {
    const broken = 'stages:\n\t- pm\n';
    const { page, button, read, saved } = await openBuilder({ 'pipeline.yaml': broken });
    expect(await page.getByRole('alert').textContent()).toContain('pipeline.yaml:2:1');
    await button('Start from a mode').click();
    await page.getByRole('dialog').getByText('quick', { exact: true }).click();
    await button('Save').click();
    await button('Cancel').click();
    await page.locator('dialog').waitFor({ state: 'detached' });
    expect(read()).toBe(broken);

    await button('Save').click();
    await button('Overwrite').click();
    await saved();
    expect(read()).toBe('stages:\n  - qa_write\n  - senior_engineer\n  - test_fix\n');
  });

  slow(test)('asks before leaving with unsaved work, and not once it is saved', async () => {
    const { page, button, saved } = await openBuilder();
    const asked = [];
    page.on('dialog', (dialog) => {
      asked.push(dialog.type());
      return dialog.accept();
    });
    await page.getByText('tdd', { exact: true }).click();
    await page.reload();
    await page.getByText('tdd', { exact: true }).click();
    await button('Save').click();
    await saved();
    await page.reload();
    expect(asked).toEqual(['beforeunload']);
  });
});
