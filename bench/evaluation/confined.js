import { realpathSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { importSource } from '../support/source.js';

/**
 * Returns a function that runs a program in troupe's sandbox: it writes only `cwd` and `scratch`, and reaches only `ports`.
 * The peers run whatever the model says, and the hidden tests run whatever it wrote.
 */
export async function openConfinement() {
  const { openSandbox } = await importSource('workspace/sandbox/index.ts');
  const { baseConfinement } = await importSource('workspace/sandbox/environment.ts');
  const sandbox = await openSandbox({ mode: 'auto' }, console.error);

  return ({ argv: [program, ...args], env }, { cwd, scratch, ports = [], timeoutSeconds }) => {
    const base = baseConfinement(cwd, scratch);
    const real = isAbsolute(program) ? realpathSync(program) : program;
    const installation = isAbsolute(program) ? [dirname(dirname(real))] : [];
    const confinement = {
      ...base,
      env: { ...base.env, ...env },
      readable: [...base.readable, ...installation],
      network: { ports },
    };
    const command = [real, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
    return sandbox.run(command, confinement, { timeoutSeconds });
  };
}
