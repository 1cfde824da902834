import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { packageRoot } from '../../../src/core/paths.ts';
import { describeInBrowser, drag } from '../../support/browser.ts';
import { exhaustive, slow } from '../../support/slow.ts';
import { team } from '../../support/team.ts';
import { useWorld } from '../../support/troupe.ts';
import { openBuilder } from './page.ts';

const example = readFileSync(join(packageRoot, 'examples/pipelines/rigorous.yaml'), 'utf8');
// The builder writes no comments.
const wanted = example.replace(/^ *#.*\n/gm, '');

describeInBrowser('examples/pipelines/rigorous.yaml, from an empty canvas', () => {
  const world = useWorld();

  exhaustive(test)('is built by mouse drags, and the saved file runs', async () => {
    const { page, inPalette, button, root, read, saved } = await openBuilder();
    const dropZones = page.getByText('Drop a stage here');
    for (const step of parse(wanted).stages) {
      await drag(page, inPalette(step.loop ? 'Loop' : step), dropZones.last());
      if (!step.loop) continue;
      await page.getByLabel('max', { exact: true }).fill(String(step.loop.max));
      for (const name of step.loop.stages) await drag(page, inPalette(name), dropZones.first());
    }
    await button('Save').click();
    await saved();
    expect(read()).toBe(wanted);

    const { status } = await world.run(team(), { cwd: root });
    expect(status.outcome).toBe('green');
    const ran = status.stages.filter((stage) => stage.status === 'done').map((stage) => stage.name);
    expect(ran).toEqual(parse(wanted).stages.flatMap((step) => step.loop?.stages ?? step));
  });

  slow(test)('is built by keyboard alone, to the same bytes', async () => {
    const { page, read, saved } = await openBuilder();
    const { keyboard } = page;
    const tabTo = async (selector, text) => {
      const isThere = ([selector, text]) =>
        document.activeElement.querySelector(selector)?.textContent === text;
      for (let tabs = 0; !(await page.evaluate(isThere, [selector, text])); tabs++) {
        expect(tabs).toBeLessThan(20);
        await keyboard.press('Tab');
      }
    };
    const add = async (name) => {
      await keyboard.press('/');
      await keyboard.type(name.slice(0, 6));
      await tabTo(name === 'Loop' ? 'strong' : 'code', name);
      await keyboard.press('Enter');
    };

    for (const step of parse(wanted).stages) {
      await add(step.loop ? 'Loop' : step);
      if (!step.loop) continue;
      for (const name of step.loop.stages) await add(name);
      for (const key of ['ArrowRight', 'Enter', 'Control+a', String(step.loop.max), 'Escape'])
        await keyboard.press(key);
    }
    await keyboard.press('Control+s');
    await saved();
    expect(read()).toBe(wanted);
  });
});
