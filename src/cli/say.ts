import { toPrintableLine } from '../core/printable.ts';
import { insertCommandName } from './view/command-name.ts';

/** One line of progress or warning, on stderr. */
export function say(text: string): void {
  console.error(insertCommandName(toPrintableLine(text)));
}
