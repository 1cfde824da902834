import { UserError } from '../core/errors.ts';
import { limits } from './limits.ts';
import { readText } from './read-text.ts';

/** The text of `--file`, where `-` is standard input. */
export async function readRequirement(fileOrDash: string): Promise<string> {
  const fromStdin = fileOrDash === '-';
  const { text, fault } = await readText(
    fromStdin ? process.stdin : fileOrDash,
    limits.requirementBytes,
  );
  const subject = fromStdin
    ? 'The requirement on standard input'
    : `The requirement file ${fileOrDash}`;
  if (fault) throw new UserError(`${subject} ${fault}`);
  if (text.trim() === '')
    throw new UserError(`${subject} is empty. Say in it what should be built.`);
  return text.trim();
}
