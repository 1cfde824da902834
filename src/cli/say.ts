import { withCommandName } from './view/command-name.ts';
import { printableLine } from './view/printable.ts';

/** One line of progress or warning, on stderr. */
export function say(text: string): void {
  console.error(withCommandName(printableLine(text)));
}
