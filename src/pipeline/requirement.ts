import { UserError } from '../core/errors.ts';
import { limits } from './limits.ts';
import { readText } from './read-text.ts';

/** Reads the requirement from `--file`, where `-` is standard input. */
export async function readRequirement(fileOrDash: string): Promise<string> {
  const fromStdin = fileOrDash === '-';
  const { text, error } = await readText(
    fromStdin ? process.stdin : fileOrDash,
    limits.maxRequirementBytes,
  );
  const subject = fromStdin
    ? 'The requirement on standard input'
    : `The requirement file ${fileOrDash}`;
  if (error) throw new UserError(`${subject} ${error}`);
  if (text.trim() === '')
    throw new UserError(`${subject} is empty. Say in it what should be built.`);
  return text.trim();
}
