import { UserError } from '../errors.ts';
import type { PauseDetails } from './contract.ts';

/** A pause that has a remedy of its own, where any other `UserError` is met with a plain retry. */
export class PauseError extends UserError {
  constructor(
    readonly pause: Omit<PauseDetails, 'usage'>,
    message: string,
  ) {
    super(message);
  }
}
