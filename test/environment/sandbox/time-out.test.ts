import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { shellWith, until } from './support.ts';

const commandLines = () => execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' });

test.each(['auto', 'none'])(
  'with sandbox mode %s, a time-out ends the child of a script that loops for ever',
  async (mode) => {
    const shell = shellWith(await openSandbox({ mode }));
    const child = `sleep 900.${randomInt(1e9)}`;
    const script = `sh -c 'echo spawned; exec ${child}' & while true; do sleep 1; done`;

    // On a slow machine the time may be up before the child exists, which would prove nothing.
    let result = { output: '' };
    for (let timeoutSeconds = 0.2; !result.output.includes('spawned'); timeoutSeconds *= 2) {
      result = await shell.run(script, { timeoutSeconds });
    }
    expect(result.timedOut).toBe(true);
    await until(() => !commandLines().includes(child));
  },
);
