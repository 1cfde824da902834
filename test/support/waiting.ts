import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves with the first truthy value of `look`. */
export async function until(look) {
  for (;;) {
    const seen = await look();
    if (seen) return seen;
    await sleep(20);
  }
}

/** Resolves once a running command has printed this on stderr. Call it before the command can have done so. */
export function printed(command, pattern) {
  let text = '';
  return new Promise((resolve, reject) => {
    command.stderr.on('data', (chunk) => pattern.test((text += chunk)) && resolve(text));
    command.once('close', () =>
      reject(new Error(`The command ended without printing ${pattern}:\n${text}`)),
    );
  });
}

/** A reply for `team` that holds back its first reply until `release`, and gives later ones at once. */
export function heldOnce(reply) {
  const held = { asked: 0 };
  const released = new Promise((resolve) => (held.release = resolve));
  held.reached = new Promise((resolve) => {
    held.part = async () => {
      resolve();
      if (++held.asked === 1) await released;
      return reply;
    };
  });
  return held;
}
