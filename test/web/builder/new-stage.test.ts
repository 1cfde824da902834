import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../../src/core/paths.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { exhaustive } from '../../support/slow.ts';
import { team } from '../../support/team.ts';
import { trail, useWorld } from '../../support/troupe.ts';
import { openPage } from './page.ts';
import { afterThisTest } from './project.ts';

const entry = `{
  name: 'weather', label: 'Weather report', description: 'Looks out of the window', category: 'infrastructure',
  inputs: [], outputs: [], verdicts: [], run: async () => ({ note: 'Sunny all day' }),
},`;

describeInBrowser('one more entry in the registry', () => {
  const world = useWorld();

  /** A copy of troupe, built with no change but that entry. */
  async function buildWithEntry() {
    const copy = world.folder();
    for (const name of [
      'src',
      'scripts',
      'modes',
      'package.json',
      'pnpm-lock.yaml',
      'tsconfig.json',
    ]) {
      cpSync(join(packageRoot, name), join(copy, name), { recursive: true });
    }
    symlinkSync(join(packageRoot, 'node_modules'), join(copy, 'node_modules'));
    const list = join(copy, 'src/registry/index.ts');
    writeFileSync(
      list,
      readFileSync(list, 'utf8').replace('builtInStages: Stage[] = [', `$&${entry}`),
    );
    await execa(process.execPath, ['scripts/build.js'], { cwd: copy });
    return join(copy, 'dist/troupe.js');
  }

  exhaustive(test)('is in the palette, is valid, and runs', async () => {
    const program = await buildWithEntry();
    const cwd = world.folder();
    const env = { ...world.env, ...(await world.model(team())).env };
    const troupe = (...args) =>
      execa(process.execPath, [program, ...args], {
        cwd,
        env,
        extendEnv: false,
        input: '',
        reject: false,
      });

    const builder = troupe('builder', '--no-open');
    afterThisTest(() => builder.kill());
    const [output] = await once(builder.stdout, 'data');
    const { inPalette, button, saved } = await openPage(/http\S+/.exec(output)[0]);
    expect(await inPalette('weather').textContent()).toBe(
      'Weather report weather Looks out of the window',
    );
    for (const name of ['weather', 'qa_write', 'senior_engineer']) await inPalette(name).click();
    await button('Save').click();
    await saved();

    expect((await world.troupe(['validate'], { cwd })).stderr).toContain("Unknown stage 'weather'");
    expect(await troupe('validate')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('weather'),
    });

    const { stdout, stderr } = await troupe('run', 'Add and multiply numbers', '--json');
    expect(trail(JSON.parse(stdout))).toEqual(['weather', 'qa_write', 'senior_engineer']);
    expect(stderr).toContain('Sunny all day');
  });
});
